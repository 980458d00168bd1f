; Float arithmetic. #0 flushes f32 denormals on SI, as R600 always does.

; fires: fsub.expand
define float @subtract(float %x, float %y) {
  %r = fsub float %x, %y
  ret float %r
}

; fires: amdgpu.mad
define float @product_and_sum(float %x, float %y, float %z) #0 {
  %p = fmul float %x, %y
  %r = fadd float %p, %z
  ret float %r
}

; The instruction would flush denormals.
; never on si: amdgpu.mad
define float @product_and_sum_with_denormals(float %x, float %y, float %z) {
  %p = fmul float %x, %y
  %r = fadd float %p, %z
  ret float %r
}

; fires: amdgpu.fmuladd
define float @fmuladd(float %x, float %y, float %z) {
  %r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)
  ret float %r
}

; fires: amdgpu.fdiv-exact
; fires on r600: frexp.expand ldexp.expand copysign.expand
define float @divide(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}

; fires on si: amdgpu.fdiv-exact
define float @divide_flushing(float %x, float %y) #0 {
  %r = fdiv float %x, %y
  ret float %r
}

; fires on si: amdgpu.fdiv-exact
define double @divide_double(double %x, double %y) {
  %r = fdiv double %x, %y
  ret double %r
}

; fires: amdgpu.fdiv-estimate
define float @divide_roughly(i32 %n, float %y) #0 {
  %x = sitofp i32 %n to float
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

; fires: amdgpu.estimate-constant
define float @divide_roughly_by_constant(float %x) #0 {
  %r = fdiv float %x, 3.0, !fpmath !0
  ret float %r
}

; fires on si: amdgpu.fdiv-estimate
define float @divide_roughly_with_denormals(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

; fires: amdgpu.sqrt
define float @root(float %x) {
  %r = call float @llvm.sqrt.f32(float %x)
  ret float %r
}

; fires on si: amdgpu.sqrt
define double @root_double(double %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}

; fires: amdgpu.exp2-log2
define float @exp2(float %x) {
  %r = call float @llvm.exp2.f32(float %x)
  ret float %r
}

; fires: amdgpu.exp2-log2
define float @log2(float %x) {
  %r = call float @llvm.log2.f32(float %x)
  ret float %r
}

; Bases that are negative or zero, and the accuracy that the bare form lacks.
; fires: amdgpu.pow
define float @power(float %x, float %y) {
  %r = call float @llvm.pow.f32(float %x, float %y)
  ret float %r
}

; With afn the bare form will do; it is exact on these.
; fires: amdgpu.pow
define float @power_roughly(i3 %n, i1 %negative) {
  %y = sitofp i3 %n to float
  %x = select i1 %negative, float -2.0, float 4.0
  %r = call afn float @llvm.pow.f32(float %x, float %y)
  ret float %r
}

; fires: round.expand
define float @round(float %x) {
  %r = call float @llvm.round.f32(float %x)
  ret float %r
}

; fires on si: round.expand
define <4 x double> @round_double(double %x) {
  %a = call double @llvm.floor.f64(double %x)
  %b = call double @llvm.ceil.f64(double %x)
  %c = call double @llvm.trunc.f64(double %x)
  %d = call double @llvm.round.f64(double %x)
  %v = insertelement <4 x double> poison, double %a, i32 0
  %w = insertelement <4 x double> %v, double %b, i32 1
  %u = insertelement <4 x double> %w, double %c, i32 2
  %r = insertelement <4 x double> %u, double %d, i32 3
  ret <4 x double> %r
}

; fires on r600: ldexp.expand
define float @scale(float %x, i32 %n) {
  %r = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  ret float %r
}

; fires: extremum.expand
define float @minimum(float %x, float %y) {
  %r = call float @llvm.minimum.f32(float %x, float %y)
  ret float %r
}

; fires on r600: fpclass.expand
define i1 @class(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 669)
  ret i1 %r
}

; fires: itofp.promote
define float @from_i9(i9 %x) {
  %r = sitofp i9 %x to float
  ret float %r
}

; fires: itofp.narrow
define float @from_extended(i32 %x) {
  %wide = zext i32 %x to i64
  %r = sitofp i64 %wide to float
  ret float %r
}

; fires: itofp.split
define float @from_i64(i64 %x) {
  %r = sitofp i64 %x to float
  ret float %r
}

; fires: itofp.split
define float @from_u128(i128 %x) {
  %r = uitofp i128 %x to float
  ret float %r
}

; fires on si: itofp.split
define double @double_from_i64(i64 %x) {
  %r = sitofp i64 %x to double
  ret double %r
}

; fires: fptoi.promote
define i8 @to_i8(float %x) {
  %r = fptosi float %x to i8
  ret i8 %r
}

; fires: fptoi.by-shifting
define i64 @to_i64(float %x) {
  %r = fptosi float %x to i64
  ret i64 %r
}

; fires on si: fptoi.by-shifting
define i128 @double_to_u128(double %x) {
  %r = fptoui double %x to i128
  ret i128 %r
}

; fires: fptoi-sat.expand
define i32 @saturating(float %x) {
  %r = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  ret i32 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare double @llvm.ceil.f64(double)
declare float @llvm.exp2.f32(float)
declare double @llvm.floor.f64(double)
declare float @llvm.fmuladd.f32(float, float, float)
declare i32 @llvm.fptosi.sat.i32.f32(float)
declare i1 @llvm.is.fpclass.f32(float, i32)
declare float @llvm.ldexp.f32.i32(float, i32)
declare float @llvm.log2.f32(float)
declare float @llvm.minimum.f32(float, float)
declare float @llvm.pow.f32(float, float)
declare float @llvm.round.f32(float)
declare double @llvm.round.f64(double)
declare float @llvm.sqrt.f32(float)
declare double @llvm.sqrt.f64(double)
declare double @llvm.trunc.f64(double)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

!0 = !{float 2.5}
