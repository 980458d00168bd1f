package dev.lowtide.reference;

/**
 * Functions that IEEE 754 and C define by a number's digits, worked out on the fields of a double.
 * The emulator gets the same results by arithmetic, so the two do not share a mistake.
 */
final class FloatFields {
  private static final int FRACTION_BITS = 52;
  private static final int BIAS = 1023;

  private FloatFields() {}

  /** Drops the digits after the binary point. Of a number below 1, only the sign is left. */
  static double truncate(double value) {
    int point = biasedExponent(value) - BIAS;
    int dropped = point < 0 ? Long.SIZE - 1 : Math.max(0, FRACTION_BITS - point);
    return Double.longBitsToDouble(Double.doubleToRawLongBits(value) >>> dropped << dropped);
  }

  /** C's {@code frexp}: the digits, all after the point. Zero, infinity and NaN stay. */
  static double mantissa(double value) {
    return hasDigits(value)
        ? Math.copySign(significand(value) / (double) (1L << digits(value)), value)
        : value;
  }

  /** The power of two that goes with the {@link #mantissa}; 0 for zero, infinity and NaN. */
  static int exponent(double value) {
    int ofLastDigit = Math.max(1, biasedExponent(value)) - BIAS - FRACTION_BITS;
    return hasDigits(value) ? ofLastDigit + digits(value) : 0;
  }

  private static boolean hasDigits(double value) {
    return biasedExponent(value) <= 2 * BIAS && significand(value) != 0;
  }

  private static int digits(double value) {
    return Long.SIZE - Long.numberOfLeadingZeros(significand(value));
  }

  /** The digits as an integer, with the leading one that a normal number does not store. */
  private static long significand(double value) {
    long stored = Double.doubleToRawLongBits(value) & Bits.mask(FRACTION_BITS);
    return biasedExponent(value) == 0 ? stored : stored | 1L << FRACTION_BITS;
  }

  private static int biasedExponent(double value) {
    return (int) (Double.doubleToRawLongBits(value) << 1 >>> (FRACTION_BITS + 1));
  }
}
