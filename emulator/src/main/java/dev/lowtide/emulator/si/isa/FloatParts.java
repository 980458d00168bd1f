package dev.lowtide.emulator.si.isa;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import java.math.BigInteger;

/** Takes floats apart, and reads the table that argument reduction needs. */
final class FloatParts {
  private static final int TABLE_BITS = 1200;

  /** The leading bits of 2/pi, computed when first needed. */
  private static final class Table {
    private static final int PRECISION = TABLE_BITS + 64;

    /** By Machin's formula, pi = 16 atan(1/5) - 4 atan(1/239). */
    static final BigInteger TWO_OVER_PI =
        BigInteger.TWO
            .shiftLeft(TABLE_BITS + PRECISION)
            .divide(
                arctangentOfReciprocal(5)
                    .shiftLeft(4)
                    .subtract(arctangentOfReciprocal(239).shiftLeft(2)));

    private static BigInteger arctangentOfReciprocal(int n) {
      BigInteger sum = BigInteger.ZERO;
      BigInteger power = BigInteger.ONE.shiftLeft(PRECISION).divide(BigInteger.valueOf(n));
      for (int k = 1; power.signum() != 0; k += 2) {
        sum = sum.add(power.divide(BigInteger.valueOf(k)));
        power = power.divide(BigInteger.valueOf(-1L * n * n));
      }
      return sum;
    }
  }

  private FloatParts() {}

  /** value * 2^exponent, rounded once. */
  static Expression scale(Expression value, Expression exponent) {
    Sort sort = value.sort();
    return Expression.call(
        sort, (a, n, _, _) -> sort.encode(Math.scalb(sort.number(a), (int) n)), value, exponent);
  }

  static Expression exponent(Expression value) {
    Sort sort = value.sort();
    return Expression.call(Sort.I32, (a, _, _, _) -> exponent(sort.number(a)), value);
  }

  /** As C's frexp, except that SI gives -1 for infinity and NaN. */
  static int exponent(double value) {
    if (!Double.isFinite(value) || value == 0) {
      return value == 0 ? 0 : -1;
    }
    return Math.abs(value) < Double.MIN_NORMAL
        ? Math.getExponent(value * 0x1p64) - 63
        : Math.getExponent(value) + 1;
  }

  /** As C's frexp, except that SI gives NaN for infinity. */
  static Expression mantissa(Expression value) {
    return value
        .abs()
        .lt(value.like(Double.POSITIVE_INFINITY))
        .select(scale(value, Expression.ZERO.minus(exponent(value))), value.like(Double.NaN));
  }

  static Expression twoOverPi(Expression angle, Expression segment) {
    return Expression.call(
        Sort.F64,
        (a, n, _, _) -> Sort.F64.encode(twoOverPi(Sort.F64.number(a), (int) n & 31)),
        angle,
        segment);
  }

  /** 53 bits of 2/pi, from where they start to matter to the fraction of {@code angle * 2/pi}. */
  static double twoOverPi(double angle, int segment) {
    int exponent = Math.getExponent(angle) + 1023;
    int skipped = 53 * segment + Math.max(0, exponent - 1077);
    long bits =
        Table.TWO_OVER_PI.shiftRight(TABLE_BITS - skipped - 53).longValue() & ((1L << 53) - 1);
    return Math.scalb((double) bits, -53 - skipped + (exponent >= 1968 ? 128 : 0));
  }
}
