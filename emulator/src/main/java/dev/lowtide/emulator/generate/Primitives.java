package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.expression.Sort;

/** The operators that scalar code has no one instruction for. Generated code calls them by name. */
final class Primitives {
  private Primitives() {}

  static float squareRoot(float a) {
    return (float) Math.sqrt(a);
  }

  static double squareRoot(double a) {
    return Math.sqrt(a);
  }

  static int multiplyHigh(int a, int b) {
    return high(Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b));
  }

  static int bitCount(int a) {
    return Integer.bitCount(a);
  }

  static long bitCount(long a) {
    return Long.bitCount(a);
  }

  static int leadingZeros(int a) {
    return Integer.numberOfLeadingZeros(a);
  }

  static long leadingZeros(long a) {
    return Long.numberOfLeadingZeros(a);
  }

  /**
   * Zeros are common and denormals rare, so only those take the branch. Doubling drops the sign,
   * and the rest tests for 1 to 0xffffff without signs.
   */
  static float flush(float a) {
    return 2 * Float.floatToRawIntBits(a) + Integer.MAX_VALUE < Integer.MIN_VALUE + 0xffffff
        ? a * 0
        : a;
  }

  static double flush(double a) {
    return Math.abs(a) < Double.MIN_NORMAL ? a * 0 : a;
  }

  static float canonical(float a) {
    return Float.isNaN(a) ? Float.NaN : a;
  }

  static double canonical(double a) {
    return Double.isNaN(a) ? Double.NaN : a;
  }

  static long join(int low, int high) {
    return Sort.join(low, high);
  }

  static int high(long a) {
    return (int) (a >> 32);
  }
}
