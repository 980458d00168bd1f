; The operations that SI has no instruction for, and that llc cannot compile in a rounding mode.
; Work-group N rounds in the mode N: toward zero, to nearest, up and down. The expected bits were
; worked out in exact fractions.
;
; /*!
; [config]
; global_size: 4 0 0
; local_size: 1 0 0
;
; [test]
; name: half, inexact
; kernel_name: halfs
; arg_in: 1 half 0x1.4p1
; arg_in: 2 half -0x1.8p1
; arg_in: 3 long -2051
; arg_out: 0 buffer ushort[16] \
;   0xbaaa 0x3e53 0xe801 0x4000 \
;   0xbaab 0x3e53 0xe802 0x4000 \
;   0xbaaa 0x3e54 0xe801 0x4200 \
;   0xbaab 0x3e53 0xe802 0x4000
;
; [test]
; name: half, a denormal quotient
; kernel_name: halfs
; arg_in: 1 half 0x1p-13
; arg_in: 2 half 0x1.8p9
; arg_in: 3 long 4611686018427387905
; arg_out: 0 buffer ushort[16] \
;   0x2 0x21a8 0x7bff 0x0 \
;   0x3 0x21a8 0x7c00 0x0 \
;   0x3 0x21a9 0x7c00 0x3c00 \
;   0x2 0x21a8 0x7bff 0x0
;
; [test]
; name: float, inexact
; kernel_name: floats
; arg_in: 1 float 0x1.4p1
; arg_in: 2 float -0x1.8p1
; arg_in: 3 long -16777219
; arg_out: 0 buffer uint[16] \
;   0xbf555555 0x3fca62c1 0xcb800001 0x40000000 \
;   0xbf555555 0x3fca62c2 0xcb800002 0x40000000 \
;   0xbf555555 0x3fca62c2 0xcb800001 0x40400000 \
;   0xbf555556 0x3fca62c1 0xcb800002 0x40000000
;
; [test]
; name: float, a denormal quotient
; kernel_name: floats
; arg_in: 1 float 0x1p-125
; arg_in: 2 float 0x1.8p9
; arg_in: 3 long 4611686018427387905
; arg_out: 0 buffer uint[16] \
;   0x5555 0x203504f3 0x5e800000 0x0 \
;   0x5555 0x203504f3 0x5e800000 0x0 \
;   0x5556 0x203504f4 0x5e800001 0x3f800000 \
;   0x5555 0x203504f3 0x5e800000 0x0
;
; [test]
; name: double, inexact
; kernel_name: doubles
; arg_in: 1 double 0x1.4p1
; arg_in: 2 double -0x1.8p1
; arg_in: 3 long -9007199254740995
; arg_out: 0 buffer ulong[16] \
;   0xbfeaaaaaaaaaaaaa 0x3ff94c583ada5b52 0xc340000000000001 0x4000000000000000 \
;   0xbfeaaaaaaaaaaaab 0x3ff94c583ada5b53 0xc340000000000002 0x4000000000000000 \
;   0xbfeaaaaaaaaaaaaa 0x3ff94c583ada5b53 0xc340000000000001 0x4008000000000000 \
;   0xbfeaaaaaaaaaaaab 0x3ff94c583ada5b52 0xc340000000000002 0x4000000000000000
;
; [test]
; name: double, a denormal quotient
; kernel_name: doubles
; arg_in: 1 double 0x1p-1021
; arg_in: 2 double 0x1.8p9
; arg_in: 3 long 4611686018427387905
; arg_out: 0 buffer ulong[16] \
;   0xaaaaaaaaaaa 0x2006a09e667f3bcc 0x43d0000000000000 0x0 \
;   0xaaaaaaaaaab 0x2006a09e667f3bcd 0x43d0000000000000 0x0 \
;   0xaaaaaaaaaab 0x2006a09e667f3bcd 0x43d0000000000001 0x3ff0000000000000 \
;   0xaaaaaaaaaaa 0x2006a09e667f3bcc 0x43d0000000000000 0x0
;
; [test]
; name: a double narrowed
; kernel_name: narrowed
; arg_in: 1 double -0.1
; arg_out: 0 buffer uint[4] \
;   0xbdcccccc \
;   0xbdcccccd \
;   0xbdcccccc \
;   0xbdcccccd
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @halfs(ptr addrspace(1) %out, half %x, half %y, i64 %n) strictfp {
  %mode = call i32 @llvm.amdgcn.workgroup.id.x() strictfp
  call void @llvm.set.rounding(i32 %mode) strictfp
  %quotient = call half @llvm.experimental.constrained.fdiv.f16(half %x, half %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %root = call half @llvm.experimental.constrained.sqrt.f16(half %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %converted = call half @llvm.experimental.constrained.sitofp.f16.i64(i64 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %whole = call half @llvm.experimental.constrained.rint.f16(half %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %quotient.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %mode, i32 0
  store half %quotient, ptr addrspace(1) %quotient.at
  %root.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %mode, i32 1
  store half %root, ptr addrspace(1) %root.at
  %converted.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %mode, i32 2
  store half %converted, ptr addrspace(1) %converted.at
  %whole.at = getelementptr [4 x half], ptr addrspace(1) %out, i32 %mode, i32 3
  store half %whole, ptr addrspace(1) %whole.at
  ret void
}

define amdgpu_kernel void @floats(ptr addrspace(1) %out, float %x, float %y, i64 %n) strictfp {
  %mode = call i32 @llvm.amdgcn.workgroup.id.x() strictfp
  call void @llvm.set.rounding(i32 %mode) strictfp
  %quotient = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %root = call float @llvm.experimental.constrained.sqrt.f32(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %converted = call float @llvm.experimental.constrained.sitofp.f32.i64(i64 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %whole = call float @llvm.experimental.constrained.rint.f32(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %quotient.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %mode, i32 0
  store float %quotient, ptr addrspace(1) %quotient.at
  %root.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %mode, i32 1
  store float %root, ptr addrspace(1) %root.at
  %converted.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %mode, i32 2
  store float %converted, ptr addrspace(1) %converted.at
  %whole.at = getelementptr [4 x float], ptr addrspace(1) %out, i32 %mode, i32 3
  store float %whole, ptr addrspace(1) %whole.at
  ret void
}

define amdgpu_kernel void @doubles(ptr addrspace(1) %out, double %x, double %y, i64 %n) strictfp {
  %mode = call i32 @llvm.amdgcn.workgroup.id.x() strictfp
  call void @llvm.set.rounding(i32 %mode) strictfp
  %quotient = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %root = call double @llvm.experimental.constrained.sqrt.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %converted = call double @llvm.experimental.constrained.sitofp.f64.i64(i64 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %whole = call double @llvm.experimental.constrained.rint.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %quotient.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %mode, i32 0
  store double %quotient, ptr addrspace(1) %quotient.at
  %root.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %mode, i32 1
  store double %root, ptr addrspace(1) %root.at
  %converted.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %mode, i32 2
  store double %converted, ptr addrspace(1) %converted.at
  %whole.at = getelementptr [4 x double], ptr addrspace(1) %out, i32 %mode, i32 3
  store double %whole, ptr addrspace(1) %whole.at
  ret void
}

define amdgpu_kernel void @narrowed(ptr addrspace(1) %out, double %x) strictfp {
  %mode = call i32 @llvm.amdgcn.workgroup.id.x() strictfp
  call void @llvm.set.rounding(i32 %mode) strictfp
  %narrow = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %narrow.at = getelementptr [1 x float], ptr addrspace(1) %out, i32 %mode, i32 0
  store float %narrow, ptr addrspace(1) %narrow.at
  ret void
}
