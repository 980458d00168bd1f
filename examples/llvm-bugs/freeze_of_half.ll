; llc 19 crashes: its type legalizer cannot promote a freeze of a half.
;
; /*!
; [config]
; name: freeze of a half
;
; [test]
; arg_in: 1 buffer half[1] 1.5
; arg_out: 0 buffer half[1] 1.5
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load half, ptr addrspace(1) %in
  %frozen = freeze half %x
  store half %frozen, ptr addrspace(1) %out
  ret void
}
