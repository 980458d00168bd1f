; llc takes floor(x) as x less its fraction. The fraction is kept below 1, so for a tiny negative x
; the result is -0.9999999999999999.
;
; /*!
; [config]
; name: floor of a tiny negative double
;
; [test]
; arg_in: 1 double -1e-30
; arg_out: 0 buffer double[1] -1
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, double %x) {
  %whole = call double @llvm.floor.f64(double %x)
  store double %whole, ptr addrspace(1) %out
  ret void
}
