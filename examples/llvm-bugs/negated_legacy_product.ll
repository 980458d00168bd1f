; A negation is moved into a legacy product. But that gives +0 for a factor of zero, whatever the signs are.
;
; /*!
; [config]
; name: the negated legacy product with 0
;
; [test]
; arg_in: 0 buffer uint[1] 0
; arg_in: 1 float 0
; arg_in: 2 float 3
; arg_out: 0 buffer uint[1] 0x80000000
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {
  %product = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  %r = fneg float %product
  store float %r, ptr addrspace(1) %out
  ret void
}

declare float @llvm.amdgcn.fmul.legacy(float, float)
