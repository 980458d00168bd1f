; Minima and maxima become one median, although an operand may be NaN. The median then gives the least of the others.
;
; /*!
; [config]
; name: a NaN among three
;
; [test]
; arg_in: 0 buffer float[3] nan 5 1
; arg_out: 0 buffer float[3] 6 5 1
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %all) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %data = getelementptr <4 x float>, ptr addrspace(1) %all, i32 %id
  %second = getelementptr float, ptr addrspace(1) %data, i32 1
  %third = getelementptr float, ptr addrspace(1) %data, i32 2
  %p = load volatile float, ptr addrspace(1) %data
  %q = load volatile float, ptr addrspace(1) %second
  %s = load volatile float, ptr addrspace(1) %third
  %x = fadd float %p, 1.0
  %y = fadd nnan float %q, 1.0
  %z = fadd nnan float %s, 1.0
  %low = call float @llvm.minnum.f32(float %x, float %y)
  %high = call float @llvm.maxnum.f32(float %x, float %y)
  %capped = call float @llvm.minnum.f32(float %high, float %z)
  %r = call float @llvm.maxnum.f32(float %low, float %capped)
  store float %r, ptr addrspace(1) %data
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare float @llvm.minnum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
