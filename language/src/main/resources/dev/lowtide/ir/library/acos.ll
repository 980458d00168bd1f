; The angle of the point (x, sqrt(1 - x^2)). Fusing keeps the digits of 1 - x^2 near 1.
define $T @acos($T %x) {
  %negated = fneg $T %x
  %square = call $T @llvm.fma.$S($T %negated, $T %x, $T 1.0)
  %sine = call $T @llvm.sqrt.$S($T %square)
  %angle = call $T @llvm.atan2.$S($T %sine, $T %x)
  ret $T %angle
}
