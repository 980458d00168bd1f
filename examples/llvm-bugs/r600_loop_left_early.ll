; structurizecfg is given a loop with two entries, and makes the condition of its back edge a constant.
;
; /*!
; [config]
; name: a loop with two entries
;
; [test]
; arg_in: 1 buffer uint[1] 7
; arg_out: 0 buffer uint[1] 0
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %x = load i32, ptr addrspace(1) %in
  %low = and i32 %x, 7
  %odd = trunc i32 %low to i1
  br i1 %odd, label %test, label %clear

clear:
  br label %test

test:
  %left = phi i32 [ %low, %entry ], [ 0, %clear ]
  %more = icmp sgt i32 %left, 0
  br i1 %more, label %again, label %done

again:
  br label %clear

done:
  store i32 %left, ptr addrspace(1) %out
  ret void
}
