; llc folds x == 3 ? 3 : x to x, although this comparison is also true for a NaN.
;
; /*!
; [config]
; name: a NaN that must become 3
;
; [test]
; arg_in: 1 buffer uint[1] 0x7fc00000
; arg_out: 0 buffer uint[1] 0x40400000
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  %same = fcmp ueq float %x, 3.0
  %result = select i1 %same, float 3.0, float %x
  store float %result, ptr addrspace(1) %out
  ret void
}
