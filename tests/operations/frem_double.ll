; frem on double, denormals included. The values are from C's fmod.
;
; /*!
; [config]
;
; [test]
; kernel_name: frem_double
; global_size: 13 0 0
; arg_in: 1 buffer double[13] 1.7976931348623157e+308 1e+300 3.5e-323 5.5 -5.5 5.5 6.0 1.0 3.0 inf 3.0 nan 1.0
; arg_in: 2 buffer double[13] 1.5e-323 3.141592653589793 1e-323 2.0 2.0 -2.0 3.0 3.0 inf 3.0 0.0 1.0 nan
; arg_out: 0 buffer double[13] 1e-323 2.418165953062772 5e-324 1.5 -1.5 1.5 0.0 1.0 3.0 nan nan nan nan
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @frem_double(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr double, ptr addrspace(1) %xs, i32 %i
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr double, ptr addrspace(1) %ys, i32 %i
  %y = load double, ptr addrspace(1) %y.at
  %r = frem double %x, %y
  %r.at = getelementptr double, ptr addrspace(1) %out, i32 %i
  store double %r, ptr addrspace(1) %r.at
  ret void
}
