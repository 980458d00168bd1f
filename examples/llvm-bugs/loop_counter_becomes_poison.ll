; In llc 22, fix-irreducible drops the entry of %left for the way back from %choose. It becomes poison,
; and the loop never ends.
;
; /*!
; [config]
; name: a loop with two entries and one test
;
; [test]
; arg_in: 1 buffer uint[2] 1 0
; arg_out: 0 buffer uint[1] 1
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %x = load i32, ptr addrspace(1) %in
  %skips = icmp ne i32 %x, 0
  br i1 %skips, label %keep, label %lower

lower:
  %before = phi i32 [ 1, %entry ], [ 0, %choose ]
  %less = sub i32 %before, 1
  br label %test

keep:
  %same = phi i32 [ 1, %entry ], [ 0, %choose ]
  br label %test

test:
  %left = phi i32 [ %less, %lower ], [ %same, %keep ]
  %more = icmp sgt i32 %left, 0
  br i1 %more, label %choose, label %done

choose:
  %second = getelementptr i32, ptr addrspace(1) %in, i32 1
  %y = load i32, ptr addrspace(1) %second
  %keeps = icmp eq i32 %y, 0
  br i1 %keeps, label %keep, label %lower

done:
  store i32 1, ptr addrspace(1) %out
  ret void
}
