package dev.lowtide.emulator.si.isa;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.emulator.arithmetic.Floats;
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

  /** As C's frexp, except that SI gives -1 for infinity and NaN. */
  @TruffleBoundary
  static int exponent(double value) {
    if (!Double.isFinite(value) || value == 0) {
      return value == 0 ? 0 : -1;
    }
    return Math.abs(value) < Double.MIN_NORMAL
        ? Math.getExponent(value * 0x1p64) - 63
        : Math.getExponent(value) + 1;
  }

  /** As C's frexp, except that SI gives NaN for infinity. */
  static double mantissa(double value) {
    return Double.isFinite(value) ? Floats.scale(value, -exponent(value)) : Double.NaN;
  }

  /** 53 bits of 2/pi, from where they start to matter to the fraction of {@code angle * 2/pi}. */
  @TruffleBoundary
  static double twoOverPi(double angle, int segment) {
    int exponent = Math.getExponent(angle) + 1023;
    int skipped = 53 * segment + Math.max(0, exponent - 1077);
    long bits =
        Table.TWO_OVER_PI.shiftRight(TABLE_BITS - skipped - 53).longValue() & ((1L << 53) - 1);
    return Math.scalb((double) bits, -53 - skipped + (exponent >= 1968 ? 128 : 0));
  }
}
