; llc adds halves in f32, and drops the rounding to half when the sum is extended again.
;
; /*!
; [config]
; name: a half sum that is not rounded
;
; [test]
; arg_in: 1 buffer half[2] 2048 0.5
; arg_out: 0 buffer float[1] 2048
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr half, ptr addrspace(1) %in, i32 1
  %x = load half, ptr addrspace(1) %in
  %y = load half, ptr addrspace(1) %second
  %sum = fadd half %x, %y
  %wide = fpext half %sum to float
  store float %wide, ptr addrspace(1) %out
  ret void
}
