; llc makes a negation of 0 - x, and so gives -0 for 0 - 0.
;
; /*!
; [config]
; name: zero less zero
;
; [test]
; arg_in: 1 buffer ushort[1] 0
; arg_out: 0 buffer ushort[1] 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load half, ptr addrspace(1) %in
  %difference = fsub half 0.0, %x
  store half %difference, ptr addrspace(1) %out
  ret void
}
