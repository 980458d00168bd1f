; llc divides 24-bit numbers as floats, and only ever corrects the quotient upwards.
; Here the product with the correctly rounded reciprocal is already 1.
;
; /*!
; [config]
; name: a quotient just below 1
;
; [test]
; arg_in: 1 buffer uint[2] 0xfffffe 0xffffff
; arg_out: 0 buffer uint[1] 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr i32, ptr addrspace(1) %in, i32 1
  %n = load i24, ptr addrspace(1) %in, align 4
  %d = load i24, ptr addrspace(1) %second, align 4
  %q = udiv i24 %n, %d
  %wide = zext i24 %q to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
