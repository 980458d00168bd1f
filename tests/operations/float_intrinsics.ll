; Constrained operations, directed rounding, modf and class tests, against NumPy.
;
; /*!
; [config]
;
; [test]
; kernel_name: strict_arithmetic
; global_size: 4 0 0
; arg_in: 1 buffer float[4] 7.0 -1e+30 1.0 2.0
; arg_in: 2 buffer float[4] 2.0 3.0 0.0 inf
; arg_out: 0 buffer float[4] 3.0 3.0 nan inf
;
; [test]
; kernel_name: strict_comparison
; global_size: 4 0 0
; arg_in: 1 buffer float[4] 1.0 2.0 nan 0.0
; arg_in: 2 buffer float[4] 2.0 1.0 1.0 -0.0
; arg_out: 0 buffer uint[4] 1 0 1 0
;
; [test]
; kernel_name: upward
; global_size: 9 0 0
; arg_in: 1 buffer float[9] 1.0 1.0001 -1.0001 1.0009 1e-10 -1e-10 1e+06 -1e+06 inf
; arg_out: 0 buffer half[9] 1.0 1.0009765625 -1.0 1.0009765625 5.960464477539063e-08 -0.0 inf -65504.0 inf
;
; [test]
; kernel_name: downward
; global_size: 9 0 0
; arg_in: 1 buffer float[9] 1.0 1.0001 -1.0001 1.0009 1e-10 -1e-10 1e+06 -1e+06 inf
; arg_out: 0 buffer half[9] 1.0 1.0 -1.0009765625 1.0 0.0 -5.960464477539063e-08 65504.0 -inf inf
;
; [test]
; kernel_name: towardzero
; global_size: 9 0 0
; arg_in: 1 buffer float[9] 1.0 1.0001 -1.0001 1.0009 1e-10 -1e-10 1e+06 -1e+06 inf
; arg_out: 0 buffer half[9] 1.0 1.0 -1.0 1.0 0.0 -0.0 65504.0 -65504.0 inf
;
; [test]
; kernel_name: modf
; global_size: 5 0 0
; arg_in: 1 buffer float[5] 2.75 -2.75 1e+20 -inf nan
; arg_out: 0 buffer float[5] 0.75 -0.75 0.0 -0.0 nan
;
; [test]
; kernel_name: class
; global_size: 18 0 0
; arg_in: 1 buffer float[18] nan nan -inf -inf -1.0 -1.0 -1e-40 -1e-40 -0.0 -0.0 0.0 0.0 1e-40 1e-40 1.0 1.0 inf \
;   inf
; arg_in: 2 buffer uint[18] 2 0x3fd 4 0x3fb 8 0x3f7 16 0x3ef 32 991 64 959 128 895 256 767 512 511
; arg_out: 0 buffer uint[18] 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0
; !*/

define amdgpu_kernel void @strict_arithmetic(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %i
  %y = load float, ptr addrspace(1) %y.at
  %m = call float @llvm.experimental.constrained.frem.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %a = call float @llvm.fabs.f32(float %m)
  %s = call float @llvm.experimental.constrained.sqrt.f32(float %a, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %r = call float @llvm.experimental.constrained.fadd.f32(float %s, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @strict_comparison(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %i
  %y = load float, ptr addrspace(1) %y.at
  %c = call i1 @llvm.experimental.constrained.fcmps.f32(float %x, float %y, metadata !"ult", metadata !"fpexcept.strict")
  %r = zext i1 %c to i32
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @upward(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  %r.at = getelementptr half, ptr addrspace(1) %out, i32 %i
  store half %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @downward(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.downward")
  %r.at = getelementptr half, ptr addrspace(1) %out, i32 %i
  store half %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @towardzero(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.towardzero")
  %r.at = getelementptr half, ptr addrspace(1) %out, i32 %i
  store half %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @modf(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %parts = call { float, float } @llvm.modf.f32(float %x)
  %r = extractvalue { float, float } %parts, 0
  %r.at = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @class(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %i
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %c = call i1 @llvm.amdgcn.class.f32(float %x, i32 %y)
  %r = zext i1 %c to i32
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}
