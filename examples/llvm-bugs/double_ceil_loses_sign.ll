; llc adds +0 to the truncated value, which turns -0 into +0. Its rint, nearbyint and roundeven lose the sign too.
;
; /*!
; [config]
; name: the ceiling of -0.25
;
; [test]
; arg_in: 1 buffer double[1] -0.25
; arg_out: 0 buffer ulong[1] 0x8000000000000000
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load double, ptr addrspace(1) %in
  %up = call double @llvm.ceil.f64(double %x)
  store double %up, ptr addrspace(1) %out
  ret void
}

declare double @llvm.ceil.f64(double)
