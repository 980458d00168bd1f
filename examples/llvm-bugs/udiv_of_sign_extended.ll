; llc 19 takes many sign bits to mean a small operand, and masks the unsigned quotient to 15 bits.
;
; /*!
; [config]
; name: udiv of sign-extended values
;
; [test]
; arg_in: 1 short -2
; arg_in: 2 short 1
; arg_out: 0 buffer uint[1] 0xfffffffe
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i16 %x, i16 %y) {
  %n = sext i16 %x to i32
  %d = sext i16 %y to i32
  %q = udiv i32 %n, %d
  store i32 %q, ptr addrspace(1) %out
  ret void
}
