; Each function is named after the rule of tests/wrong-rules that is wrong for it.

define float @add-zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

define i1 @inverse-compare(float %x, float %y) {
  %r = fcmp oge float %x, %y
  ret i1 %r
}

define float @round(float %x) {
  %r = call float @llvm.round.f32(float %x)
  ret float %r
}

declare float @llvm.round.f32(float)
