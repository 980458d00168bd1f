; A rough division multiplies by the reciprocal. That of a constant is the nearest float, on every
; compilation, so each of these divisors goes into itself exactly once.
;
; /*!
; [config]
; name: rough division by a constant
;
; [test]
; arg_in: 1 buffer float[4] 12.92 3 7 10
; arg_out: 0 buffer float[4] repeat 1
; !*/

define amdgpu_kernel void @divide(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <4 x float>, ptr addrspace(1) %in
  %quotients = fdiv <4 x float> %x, <float 0x4029D70A40000000, float 3.0, float 7.0, float 10.0>, !fpmath !0
  store <4 x float> %quotients, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

!0 = !{float 2.5}
