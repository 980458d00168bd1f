; llc makes x >= 0 ? x : 0 a legacy maximum whose operand order gives +0 for -0.
;
; /*!
; [config]
; name: -0 is not below 0
;
; [test]
; arg_in: 1 buffer uint[1] 0x80000000
; arg_out: 0 buffer uint[1] 0x80000000
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  %keep = fcmp uge float %x, 0.0
  %result = select i1 %keep, float %x, float 0.0
  store float %result, ptr addrspace(1) %out
  ret void
}
