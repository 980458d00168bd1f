; C's fmod, which is exact. With x = m * 2^e and y = n * 2^f for whole m and n, the remainder is
; (m * 2^(e - f) mod n) * 2^f. Each round brings in as much of the power as the integer has room for.
define $T @frem($T %x, $T %y) {
entry:
  %x.size = call $T @llvm.fabs.$S($T %x)
  %y.size = call $T @llvm.fabs.$S($T %y)
  %finite = fcmp olt $T %x.size, 0x7FF0000000000000
  %divides = fcmp ogt $T %y.size, 0.0
  %valid = and i1 %finite, %divides
  %own = call $T @llvm.canonicalize.$S($T %x)
  %trivial = select i1 %valid, $T %own, $T 0x7FF8000000000000
  %large = fcmp oge $T %x.size, %y.size
  %reduces = and i1 %valid, %large
  br i1 %reduces, label %split, label %done

split:
  %x.parts = call { $T, i32 } @llvm.frexp.$S.i32($T %x.size)
  %y.parts = call { $T, i32 } @llvm.frexp.$S.i32($T %y.size)
  %x.fraction = extractvalue { $T, i32 } %x.parts, 0
  %y.fraction = extractvalue { $T, i32 } %y.parts, 0
  %e = extractvalue { $T, i32 } %x.parts, 1
  %f = extractvalue { $T, i32 } %y.parts, 1
  %x.whole = call $T @llvm.ldexp.$S.i32($T %x.fraction, i32 $DIGITS)
  %y.whole = call $T @llvm.ldexp.$S.i32($T %y.fraction, i32 $DIGITS)
  %m = fptoui $T %x.whole to $I
  %n = fptoui $T %y.whole to $I
  %distance = sub i32 %e, %f
  %room = sub i32 $BITS, $DIGITS
  br label %round

round:
  %rest = phi $I [ %m, %split ], [ %reduced, %round ]
  %left = phi i32 [ %distance, %split ], [ %later, %round ]
  %step = call i32 @llvm.umin.i32(i32 %left, i32 %room)
  %step.byte = trunc i32 %step to i8
  %amount = zext i8 %step.byte to $I
  %raised = shl $I %rest, %amount
  %reduced = urem $I %raised, %n
  %later = sub i32 %left, %step
  %more = icmp ne i32 %later, 0
  br i1 %more, label %round, label %join

join:
  %whole = uitofp $I %reduced to $T
  %unit = sub i32 %f, $DIGITS
  %size = call $T @llvm.ldexp.$S.i32($T %whole, i32 %unit)
  %remainder = call $T @llvm.copysign.$S($T %size, $T %x)
  br label %done

done:
  %result = phi $T [ %trivial, %entry ], [ %remainder, %join ]
  ret $T %result
}
