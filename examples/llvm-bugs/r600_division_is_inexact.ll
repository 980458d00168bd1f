; A division becomes a product with the reciprocal. For these numbers that is wrong with either float next to the reciprocal.
;
; /*!
; [config]
; name: a correctly rounded quotient
;
; [test]
; arg_in: 0 buffer uint[1] 0
; arg_in: 1 float 5
; arg_in: 2 float 3
; arg_out: 0 buffer uint[1] 0x3fd55555
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {
  %r = fdiv float %x, %y
  store float %r, ptr addrspace(1) %out
  ret void
}
