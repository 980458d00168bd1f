package dev.lowtide.emulator.arithmetic;

import com.oracle.truffle.api.CompilerDirectives;

/**
 * Integer operations. A truth value is a mask: all ones or zero.
 *
 * <p>Nothing here branches on data. HotSpot vectorizes a lane loop only if its body is plain
 * arithmetic, whereas Graal's scalar code is best served by a compare; so the comparisons are spelt
 * both ways.
 */
public final class Bits {
  private Bits() {}

  public static long join(int low, int high) {
    return (long) high << 32 | unsigned(low);
  }

  public static int high(long value) {
    return (int) (value >> 32);
  }

  public static long unsigned(int value) {
    return value & 0xffffffffL;
  }

  public static int mask(boolean condition) {
    return condition ? -1 : 0;
  }

  public static int equal(int a, int b) {
    return CompilerDirectives.inCompiledCode() ? mask(a == b) : ~((a - b) | (b - a)) >> 31;
  }

  /** Signed a &lt; b. */
  public static int less(int a, int b) {
    return CompilerDirectives.inCompiledCode()
        ? mask(a < b)
        : ((a & ~b) | (~(a ^ b) & (a - b))) >> 31;
  }

  /** Unsigned a &lt; b. */
  public static int below(int a, int b) {
    return CompilerDirectives.inCompiledCode()
        ? mask(Integer.compareUnsigned(a, b) < 0)
        : ((~a & b) | (~(a ^ b) & (a - b))) >> 31;
  }

  /** Each bit from {@code ones} where the mask has a one, else from {@code zeros}. */
  public static int select(int mask, int ones, int zeros) {
    return zeros ^ ((ones ^ zeros) & mask);
  }

  /** The carry out of a + b, plus one if {@code carry} is set. */
  public static int carry(int a, int b, int carry) {
    return ((a & b) | ((a | b) & ~(a + b - carry))) >> 31;
  }

  /** The borrow out of a - b, less one if {@code borrow} is set. */
  public static int borrow(int a, int b, int borrow) {
    return ((~a & b) | (~(a ^ b) & (a - b + borrow))) >> 31;
  }

  public static int minUnsigned(int a, int b) {
    return Math.min(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
  }

  public static int maxUnsigned(int a, int b) {
    return Math.max(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
  }

  public static int multiplyHigh(int a, int b) {
    return high((long) a * b);
  }

  public static int multiplyHighUnsigned(int a, int b) {
    return high(unsigned(a) * unsigned(b));
  }

  public static int low24(int value) {
    return value & 0xffffff;
  }

  public static int signed24(int value) {
    return value << 8 >> 8;
  }

  /**
   * A run of ones. Only five bits of the width and of the offset count, here and in the extracts.
   */
  public static int fieldMask(int width, int offset) {
    return ((1 << width) - 1) << offset;
  }

  public static int extractUnsigned(int value, int offset, int width) {
    return value >>> offset & ((1 << width) - 1);
  }

  public static int extractSigned(int value, int offset, int width) {
    return (value >> offset << -width >> -width) & ~equal(width & 31, 0);
  }

  /** The low half of high:low, shifted right by five bits of the amount. */
  public static int align(int high, int low, int amount) {
    return low >>> amount | high << 1 << ~amount;
  }

  /** The number of leading zeros, or -1 for zero. */
  public static int firstHigh(int value) {
    return Integer.numberOfLeadingZeros(value) | equal(value, 0);
  }

  /** The number of leading copies of the sign bit, itself included, or -1 if all bits are alike. */
  public static int firstHighSigned(int value) {
    return firstHigh(value ^ (value >> 31));
  }

  /** The number of trailing zeros, or -1 for zero. */
  public static int firstLow(int value) {
    return Integer.numberOfTrailingZeros(value) | equal(value, 0);
  }

  public static int byteAt(int value, int index) {
    return value >>> (8 * index) & 0xff;
  }

  /** The sum of the distances between corresponding bytes. */
  public static int byteDistance(int a, int b) {
    return Math.abs(byteAt(a, 0) - byteAt(b, 0))
        + Math.abs(byteAt(a, 1) - byteAt(b, 1))
        + Math.abs(byteAt(a, 2) - byteAt(b, 2))
        + Math.abs(byteAt(a, 3) - byteAt(b, 3));
  }

  /** The mean of corresponding bytes, rounded up where that byte of {@code rounding} is odd. */
  public static int byteMean(int a, int b, int rounding) {
    return (a & b) + ((a ^ b) >>> 1 & 0x7f7f7f7f) + ((a ^ b) & rounding & 0x01010101);
  }

  /**
   * How many of the mask's bits belong to lanes below this one, when bit 0 is lane {@code first}.
   */
  public static int countBelow(int mask, int lane, int first) {
    return Long.bitCount(unsigned(mask) << first & ((1L << lane) - 1));
  }
}
