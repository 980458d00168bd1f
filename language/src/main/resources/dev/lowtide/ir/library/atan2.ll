; The quotient of two zeros counts as 0, and that of two infinities as 1.
define $T @atan2($T %y, $T %x) {
  %rise = call $T @llvm.fabs.$S($T %y)
  %run = call $T @llvm.fabs.$S($T %x)
  %quotient = fdiv $T %rise, %run
  %equal = fcmp oeq $T %rise, %run
  %level = fcmp oeq $T %rise, 0.0
  %tie = select i1 %level, $T 0.0, $T 1.0
  %slope = select i1 %equal, $T %tie, $T %quotient
  %acute = call $T @llvm.atan.$S($T %slope)
  %obtuse = fsub $T $PI, %acute
  %x.bits = bitcast $T %x to $I
  %left = icmp slt $I %x.bits, 0
  %size = select i1 %left, $T %obtuse, $T %acute
  %angle = call $T @llvm.copysign.$S($T %size, $T %y)
  ret $T %angle
}
