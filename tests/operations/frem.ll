; frem is exact, however far apart the exponents are. The values are from C's fmod.
;
; /*!
; [config]
;
; [test]
; kernel_name: frem_float
; global_size: 13 0 0
; arg_in: 1 buffer float[13] 3.4028235e+38 3.4028235e+38 1.6777215e+07 5.5 -5.5 5.5 6.0 1.0 3.0 inf 3.0 nan 1.0
; arg_in: 2 buffer float[13] 1.1 3e-30 1.0000001 2.0 2.0 -2.0 3.0 3.0 inf 3.0 0.0 1.0 nan
; arg_out: 0 buffer float[13] 1.0451492 9.929042e-31 3.5762787e-07 1.5 -1.5 1.5 0.0 1.0 3.0 nan nan nan nan
;
; [test]
; kernel_name: frem_half
; global_size: 12 0 0
; arg_in: 1 buffer half[12] 65504.0 1000.0 5.5 -5.5 5.5 6.0 1.0 3.0 inf 3.0 nan 1.0
; arg_in: 2 buffer half[12] 1.7881393432617188e-07 0.0999755859375 2.0 2.0 -2.0 3.0 3.0 inf 3.0 0.0 1.0 nan
; arg_out: 0 buffer half[12] 1.1920928955078125e-07 0.044189453125 1.5 -1.5 1.5 0.0 1.0 3.0 nan nan nan nan
; !*/

define amdgpu_kernel void @frem_float(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %i
  %y = load float, ptr addrspace(1) %y.at
  %r = frem float %x, %y
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @frem_half(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr half, ptr addrspace(1) %xs, i32 %i
  %x = load half, ptr addrspace(1) %x.at
  %y.at = getelementptr half, ptr addrspace(1) %ys, i32 %i
  %y = load half, ptr addrspace(1) %y.at
  %r = frem half %x, %y
  %r.at = getelementptr half, ptr addrspace(1) %out, i32 %i
  store half %r, ptr addrspace(1) %r.at
  ret void
}
