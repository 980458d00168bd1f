; Below 1, sinh x / sqrt(1 + sinh^2 x), where nothing cancels. From there on, 1 - 2 / (e^2x + 1).
define $T @tanh($T %x) {
  %size = call $T @llvm.fabs.$S($T %x)
  %sinh = call $T @llvm.sinh.$S($T %size)
  %square = call $T @llvm.fma.$S($T %sinh, $T %sinh, $T 1.0)
  %cosh = call $T @llvm.sqrt.$S($T %square)
  %twice = fadd $T %size, %size
  %power = call $T @llvm.exp.$S($T %twice)
  %sum = fadd $T %power, 1.0
  %small = fcmp olt $T %size, 1.0
  %dividend = select i1 %small, $T %sinh, $T -2.0
  %divisor = select i1 %small, $T %cosh, $T %sum
  %quotient = fdiv $T %dividend, %divisor
  %start = select i1 %small, $T 0.0, $T 1.0
  %magnitude = fadd $T %start, %quotient
  %result = call $T @llvm.copysign.$S($T %magnitude, $T %x)
  ret $T %result
}
