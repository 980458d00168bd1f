; The median of 0, 1 and a NaN is 0. llc makes it a clamp, which keeps the NaN when dx10-clamp is
; off.
;
; /*!
; [config]
; name: a median of NaN without dx10-clamp
;
; [test]
; arg_in: 1 buffer uint[1] 0x7fc00000
; arg_out: 0 buffer uint[1] 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) "amdgpu-dx10-clamp"="false" {
  %x = load float, ptr addrspace(1) %in
  %median = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %x)
  store float %median, ptr addrspace(1) %out
  ret void
}
