; A negation is moved into the operands of a median. With a NaN the median is a minimum, which does not commute with it.
;
; /*!
; [config]
; name: the negated median of NaN, 1 and 2
;
; [test]
; arg_in: 0 buffer float[1] 0
; arg_in: 1 float nan
; arg_in: 2 float 1
; arg_in: 3 float 2
; arg_out: 0 buffer float[1] -1
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y, float %z) {
  %median = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float %z)
  %r = fneg float %median
  store float %r, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)
