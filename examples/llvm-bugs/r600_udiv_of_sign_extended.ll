; llc takes many sign bits to mean a small operand, and masks the unsigned quotient to 15 bits.
; R600 has its own copy of this lowering, in instruction selection.
;
; /*!
; [config]
; name: udiv of sign-extended values
;
; [test]
; arg_in: 1 buffer short[2] -2 1
; arg_out: 0 buffer uint[1] 0xfffffffe
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr i16, ptr addrspace(1) %in, i32 1
  %x = load i16, ptr addrspace(1) %in
  %y = load i16, ptr addrspace(1) %second
  %n = sext i16 %x to i32
  %d = sext i16 %y to i32
  %q = udiv i32 %n, %d
  store i32 %q, ptr addrspace(1) %out
  ret void
}
