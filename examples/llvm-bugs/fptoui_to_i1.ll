; llc tests for equality with 1, but all from 1 to below 2 truncates to 1.
;
; /*!
; [config]
; name: 1.5 as an i1
;
; [test]
; arg_in: 1 buffer float[1] 1.5
; arg_out: 0 buffer uint[1] 1
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  %bit = fptoui float %x to i1
  %wide = zext i1 %bit to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
