; The angle of the point (sqrt(1 - x^2), x). Fusing keeps the digits of 1 - x^2 near 1.
define $T @asin($T %x) {
  %negated = fneg $T %x
  %square = call $T @llvm.fma.$S($T %negated, $T %x, $T 1.0)
  %cosine = call $T @llvm.sqrt.$S($T %square)
  %angle = call $T @llvm.atan2.$S($T %x, $T %cosine)
  ret $T %angle
}
