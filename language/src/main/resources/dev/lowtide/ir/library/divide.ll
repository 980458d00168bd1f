; Long division of the magnitudes, a bit at a time. The dividend leaves at the top of one register
; as the quotient enters at its bottom. The flags are constants, so the choices cost nothing.
define $T @divide($T %x, $T %y, i1 %signed, i1 %wants.remainder) {
entry:
  %x.below = icmp slt $T %x, 0
  %y.below = icmp slt $T %y, 0
  %x.negative = and i1 %x.below, %signed
  %y.negative = and i1 %y.below, %signed
  %x.negated = sub $T 0, %x
  %y.negated = sub $T 0, %y
  %dividend = select i1 %x.negative, $T %x.negated, $T %x
  %divisor = select i1 %y.negative, $T %y.negated, $T %y
  br label %step

step:
  %count = phi i32 [ $BITS, %entry ], [ %count.next, %step ]
  %bits = phi $T [ %dividend, %entry ], [ %quotient, %step ]
  %rest = phi $T [ 0, %entry ], [ %remainder, %step ]
  %raised = call $T @llvm.fshl.$S($T %rest, $T %bits, $T 1)
  %fits = icmp uge $T %raised, %divisor
  %less = sub $T %raised, %divisor
  %remainder = select i1 %fits, $T %less, $T %raised
  %doubled = shl $T %bits, 1
  %digit = zext i1 %fits to $T
  %quotient = or $T %doubled, %digit
  %count.next = sub i32 %count, 1
  %more = icmp ne i32 %count.next, 0
  br i1 %more, label %step, label %done

done:
  %signs.differ = xor i1 %x.negative, %y.negative
  %negative = select i1 %wants.remainder, i1 %x.negative, i1 %signs.differ
  %size = select i1 %wants.remainder, $T %remainder, $T %quotient
  %negated = sub $T 0, %size
  %result = select i1 %negative, $T %negated, $T %size
  ret $T %result
}
