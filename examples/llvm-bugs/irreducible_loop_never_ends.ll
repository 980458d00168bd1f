; llc gives %left the value that it had on the other way into the loop, so the loop is never left.
;
; /*!
; [config]
; name: a loop with two entries
;
; [test]
; arg_in: 1 buffer uint[1] 5
; arg_out: 0 buffer uint[1] 1
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %x = load i32, ptr addrspace(1) %in
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %test, label %reset

reset:
  br label %pass

test:
  %left = phi i32 [ %x, %entry ], [ %passed, %pass ]
  %more = icmp sgt i32 %left, 0
  br i1 %more, label %pass, label %done

pass:
  %passed = phi i32 [ 0, %reset ], [ %left, %test ]
  %positive = icmp sgt i32 %passed, 0
  br i1 %positive, label %reset, label %test

done:
  store i32 1, ptr addrspace(1) %out
  ret void
}
