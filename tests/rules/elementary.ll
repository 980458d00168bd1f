; Elementary functions, which must come within 4 ulps.

; fires: amdgpu.exp
define float @exp_of(float %x) {
  %r = call float @llvm.exp.f32(float %x)
  ret float %r
}

; fires: amdgpu.log
define float @log_of(float %x) {
  %r = call float @llvm.log.f32(float %x)
  ret float %r
}

; fires: amdgpu.sin-cos-tan
define float @sin_of(float %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; fires: amdgpu.atan
define float @atan_of(float %x) {
  %r = call float @llvm.atan.f32(float %x)
  ret float %r
}

; fires: amdgpu.sinh-cosh
define float @sinh_of(float %x) {
  %r = call float @llvm.sinh.f32(float %x)
  ret float %r
}

; fires: library.elementary
define float @asin_of(float %x) {
  %r = call float @llvm.asin.f32(float %x)
  ret float %r
}

; fires: library.atan2
define float @angle(float %y, float %x) {
  %r = call float @llvm.atan2.f32(float %y, float %x)
  ret float %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare float @llvm.exp.f32(float)
declare float @llvm.log.f32(float)
declare float @llvm.sin.f32(float)
declare float @llvm.atan.f32(float)
declare float @llvm.sinh.f32(float)
declare float @llvm.asin.f32(float)
declare float @llvm.atan2.f32(float, float)
