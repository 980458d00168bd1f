; Work-group N rounds in the mode N: toward zero, to nearest, up and down. The expected bits were
; worked out in exact fractions.
;
; /*!
; [config]
; global_size: 4 0 0
; local_size: 1 0 0
;
; [test]
; name: float, inexact
; kernel_name: floats
; arg_in: 1 float -0x1.aaaaaap1
; arg_in: 2 float 0x1.2b97d8p-13
; arg_in: 3 int -131
; arg_out: 0 buffer uint[20] \
;   0xc05552fd 0xc05557ac 0xb9f9a933 0xc0555d22 0x800d5555 \
;   0xc05552fe 0xc05557ac 0xb9f9a934 0xc0555d22 0x800d5555 \
;   0xc05552fd 0xc05557ac 0xb9f9a933 0xc0555d22 0x800d5555 \
;   0xc05552fe 0xc05557ad 0xb9f9a934 0xc0555d23 0x800d5556
;
; [test]
; name: float, overflow and a sum of zero
; kernel_name: floats
; arg_in: 1 float 0x1.8p127
; arg_in: 2 float -0x1.8p127
; arg_in: 3 int 1
; arg_out: 0 buffer uint[20] \
;   0x0 0x7f7fffff 0xff7fffff 0xff7fffff 0x7f7fffff \
;   0x0 0x7f800000 0xff800000 0xff800000 0x7f800000 \
;   0x0 0x7f800000 0xff7fffff 0xff7fffff 0x7f800000 \
;   0x80000000 0x7f7fffff 0xff800000 0xff800000 0x7f7fffff
;
; [test]
; name: double, inexact
; kernel_name: doubles
; arg_in: 1 double -0x1.aaaaaaaaaaaabp1
; arg_in: 2 double 0x1.2b97d835d548ep-13
; arg_in: 3 int -1027
; arg_out: 0 buffer ulong[20] \
;   0xc00aaa5fc4b49d35 0xc00aaaf590a0b820 0xbf3f3526859b8ced 0xc00aaba453ded787 0x8001aaaaaaaaaaaa \
;   0xc00aaa5fc4b49d36 0xc00aaaf590a0b820 0xbf3f3526859b8ced 0xc00aaba453ded787 0x8001aaaaaaaaaaab \
;   0xc00aaa5fc4b49d35 0xc00aaaf590a0b820 0xbf3f3526859b8ced 0xc00aaba453ded787 0x8001aaaaaaaaaaaa \
;   0xc00aaa5fc4b49d36 0xc00aaaf590a0b821 0xbf3f3526859b8cee 0xc00aaba453ded788 0x8001aaaaaaaaaaab
;
; [test]
; name: double, overflow and a sum of zero
; kernel_name: doubles
; arg_in: 1 double 0x1.8p1023
; arg_in: 2 double -0x1.8p1023
; arg_in: 3 int 1
; arg_out: 0 buffer ulong[20] \
;   0x0 0x7fefffffffffffff 0xffefffffffffffff 0xffefffffffffffff 0x7fefffffffffffff \
;   0x0 0x7ff0000000000000 0xfff0000000000000 0xfff0000000000000 0x7ff0000000000000 \
;   0x0 0x7ff0000000000000 0xffefffffffffffff 0xffefffffffffffff 0x7ff0000000000000 \
;   0x8000000000000000 0x7fefffffffffffff 0xfff0000000000000 0xfff0000000000000 0x7fefffffffffffff
;
; [test]
; name: the mode reads back
; kernel_name: read_back
; # After each number of C's come the hardware's four bits. The last mode rounds floats up, and doubles down.
; global_size: 5 0 0
; arg_in: 1 buffer int[5] 0 1 2 3 12
; arg_out: 0 buffer int2[5] 0 15  1 0  2 5  3 10  12 9
;
; [test]
; name: a wave rounds as its first lane asks
; kernel_name: one_mode
; local_size: 2 0 0
; arg_in: 1 float 0x1p-30
; arg_out: 0 buffer uint[4] 0x3f800000 0x3f800000 0x3f800001 0x3f800001
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @floats(ptr addrspace(1) %out, float %x, float %y, i32 %n) strictfp {
  %mode = call i32 @llvm.amdgcn.workgroup.id.x() strictfp
  call void @llvm.set.rounding(i32 %mode) strictfp
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %difference = call float @llvm.experimental.constrained.fsub.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %product = call float @llvm.experimental.constrained.fmul.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %fused = call float @llvm.experimental.constrained.fma.f32(float %x, float %y, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %scaled = call float @llvm.experimental.constrained.ldexp.f32.i32(float %x, i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %sum.at = getelementptr [5 x float], ptr addrspace(1) %out, i32 %mode, i32 0
  store float %sum, ptr addrspace(1) %sum.at
  %difference.at = getelementptr [5 x float], ptr addrspace(1) %out, i32 %mode, i32 1
  store float %difference, ptr addrspace(1) %difference.at
  %product.at = getelementptr [5 x float], ptr addrspace(1) %out, i32 %mode, i32 2
  store float %product, ptr addrspace(1) %product.at
  %fused.at = getelementptr [5 x float], ptr addrspace(1) %out, i32 %mode, i32 3
  store float %fused, ptr addrspace(1) %fused.at
  %scaled.at = getelementptr [5 x float], ptr addrspace(1) %out, i32 %mode, i32 4
  store float %scaled, ptr addrspace(1) %scaled.at
  ret void
}

define amdgpu_kernel void @doubles(ptr addrspace(1) %out, double %x, double %y, i32 %n) strictfp {
  %mode = call i32 @llvm.amdgcn.workgroup.id.x() strictfp
  call void @llvm.set.rounding(i32 %mode) strictfp
  %sum = call double @llvm.experimental.constrained.fadd.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %difference = call double @llvm.experimental.constrained.fsub.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %product = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %fused = call double @llvm.experimental.constrained.fma.f64(double %x, double %y, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %scaled = call double @llvm.experimental.constrained.ldexp.f64.i32(double %x, i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %sum.at = getelementptr [5 x double], ptr addrspace(1) %out, i32 %mode, i32 0
  store double %sum, ptr addrspace(1) %sum.at
  %difference.at = getelementptr [5 x double], ptr addrspace(1) %out, i32 %mode, i32 1
  store double %difference, ptr addrspace(1) %difference.at
  %product.at = getelementptr [5 x double], ptr addrspace(1) %out, i32 %mode, i32 2
  store double %product, ptr addrspace(1) %product.at
  %fused.at = getelementptr [5 x double], ptr addrspace(1) %out, i32 %mode, i32 3
  store double %fused, ptr addrspace(1) %fused.at
  %scaled.at = getelementptr [5 x double], ptr addrspace(1) %out, i32 %mode, i32 4
  store double %scaled, ptr addrspace(1) %scaled.at
  ret void
}

define amdgpu_kernel void @read_back(ptr addrspace(1) %out, ptr addrspace(4) %modes) strictfp {
  %id = call i32 @llvm.amdgcn.workgroup.id.x() strictfp
  %from = getelementptr i32, ptr addrspace(4) %modes, i32 %id
  %mode = load i32, ptr addrspace(4) %from
  call void @llvm.set.rounding(i32 %mode) strictfp
  %number = call i32 @llvm.get.rounding() strictfp
  %bits = call i32 @llvm.amdgcn.s.getreg(i32 6145) strictfp
  %half = insertelement <2 x i32> poison, i32 %number, i32 0
  %both = insertelement <2 x i32> %half, i32 %bits, i32 1
  %to = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %both, ptr addrspace(1) %to
  ret void
}

; The lanes of the first group ask for toward zero and up, those of the second for up and toward zero.
define amdgpu_kernel void @one_mode(ptr addrspace(1) %out, float %tiny) strictfp {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = xor i32 %group, %lane
  %mode = shl i32 %odd, 1
  call void @llvm.set.rounding(i32 %mode) strictfp
  %sum = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float %tiny, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %at = getelementptr [2 x float], ptr addrspace(1) %out, i32 %group, i32 %lane
  store float %sum, ptr addrspace(1) %at
  ret void
}
