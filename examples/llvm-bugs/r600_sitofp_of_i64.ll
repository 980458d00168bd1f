; llc counts the leading zeros of the magnitude, but then shifts and converts the negative number.
;
; /*!
; [config]
; name: a negative i64 as a float
;
; [test]
; arg_in: 1 buffer long[1] -0x500000000
; arg_out: 0 buffer float[1] -21474836480
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i64, ptr addrspace(1) %in
  %real = sitofp i64 %x to float
  store float %real, ptr addrspace(1) %out
  ret void
}
