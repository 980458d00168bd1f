; llc takes the root of a half with v_sqrt_f32, which may be 1 ulp off. The root of 65504 is so near
; a tie that this rounds it the wrong way. It needs hardware latitude, so only check shows it.
;
; /*!
; [config]
; name: a half root near a tie
;
; [test]
; arg_in: 1 buffer ushort[1] 0x7bff
; arg_out: 0 buffer ushort[1] 0x5bff
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load half, ptr addrspace(1) %in
  %root = call half @llvm.sqrt.f16(half %x)
  store half %root, ptr addrspace(1) %out
  ret void
}

declare half @llvm.sqrt.f16(half)
