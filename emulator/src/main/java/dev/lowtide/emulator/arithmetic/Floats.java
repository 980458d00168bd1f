package dev.lowtide.emulator.arithmetic;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * Floats on their way out of and into registers. Arithmetic always gives the same quiet NaN,
 * because the payload that Java picks depends on which JIT compiled the code.
 */
public final class Floats {
  public static final int SIGN = Integer.MIN_VALUE;
  public static final int ONE = 0x3f800000;
  private static final int EXPONENT = 0x7f800000;
  private static final int QUIET_NAN = 0x7fc00000;

  private Floats() {}

  public static float read(int bits, int mode) {
    return Float.intBitsToFloat(flush(bits, mode & Mode.SINGLE_DENORMALS_IN));
  }

  public static int write(float value, int mode) {
    int bits = flush(Float.floatToRawIntBits(value), mode & Mode.SINGLE_DENORMALS_OUT);
    if (CompilerDirectives.inCompiledCode()) {
      return rarely(Float.isNaN(value)) ? QUIET_NAN : bits;
    }
    return Bits.select((EXPONENT - (bits & ~SIGN)) >> 31, QUIET_NAN, bits);
  }

  public static double readDouble(long bits, int mode) {
    return Double.longBitsToDouble(
        (mode & Mode.DOUBLE_DENORMALS_IN) != 0 ? bits : flushDouble(bits));
  }

  public static long writeDouble(double value, int mode) {
    long bits = Double.doubleToLongBits(value);
    return (mode & Mode.DOUBLE_DENORMALS_OUT) != 0 ? bits : flushDouble(bits);
  }

  /** A denormal becomes a zero of its sign. */
  public static float flush(float value) {
    return read(Float.floatToRawIntBits(value), 0);
  }

  /** As in {@link Bits}, one spelling is for HotSpot's vectorizer and one for Graal. */
  private static int flush(int bits, int keep) {
    if (CompilerDirectives.inCompiledCode()) {
      return keep == 0 && rarely(Integer.compareUnsigned(2 * bits - 1, 0xffffff) < 0)
          ? bits & SIGN
          : bits;
    }
    return bits & (SIGN | -((bits & EXPONENT) | keep) >> 31);
  }

  private static long flushDouble(long bits) {
    return (bits & 0x7ff0000000000000L) == 0 ? bits & Long.MIN_VALUE : bits;
  }

  private static boolean rarely(boolean condition) {
    return CompilerDirectives.injectBranchProbability(
        CompilerDirectives.SLOWPATH_PROBABILITY, condition);
  }

  /** Direct3D 9's product: zero times anything, infinity and NaN too, is zero. */
  public static float legacyProduct(float a, float b) {
    return a == 0 || b == 0 ? 0 : a * b;
  }

  /** The smaller number, with -0 below +0. A NaN loses to any number. */
  public static float minNumber(float a, float b) {
    return Float.isNaN(a) ? b : Float.isNaN(b) ? a : Math.min(a, b);
  }

  public static float maxNumber(float a, float b) {
    return Float.isNaN(a) ? b : Float.isNaN(b) ? a : Math.max(a, b);
  }

  public static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  /**
   * What lies above the floor. It stays below 1, even where a tiny negative number would round to
   * it.
   */
  public static float fraction(float value) {
    return Math.min(value - (float) Math.floor(value), 0x1.fffffep-1f);
  }

  /** Truncates and saturates; NaN gives 0. */
  public static int toUnsigned(double value) {
    return (int) Math.max(0, Math.min((long) value, 0xffffffffL));
  }

  /** An infinity becomes the largest float of its sign. */
  public static double finite(double value) {
    return Math.max(-Float.MAX_VALUE, Math.min(value, Float.MAX_VALUE));
  }

  /** An infinity becomes a zero of its sign. */
  public static double zeroIfInfinite(double value) {
    return Double.isInfinite(value) ? Math.copySign(0, value) : value;
  }

  /** Clamps to [0, 1]. A NaN passes unless the mode says otherwise. */
  public static double saturate(double value, int mode) {
    return Double.isNaN(value) && (mode & Mode.DX10_CLAMP) != 0
        ? 0
        : Math.max(0, Math.min(value, 1));
  }

  /** The factor that an output modifier stands for. */
  public static float outputScale(int modifier) {
    return modifier == 3 ? 0.5f : 1 << modifier;
  }

  @TruffleBoundary(allowInlining = true)
  public static int toHalf(float value) {
    return Float.isNaN(value) ? 0x7e00 : Float.floatToFloat16(value) & 0xffff;
  }

  @TruffleBoundary(allowInlining = true)
  public static float fromHalf(int bits) {
    return Float.float16ToFloat((short) bits);
  }

  /** The conversion instruction, on bits. A NaN is made quiet, and keeps its sign and top bits. */
  public static int narrowToHalf(int bits, int mode) {
    float value = read(bits, mode);
    return toHalf(value)
        | (Float.isNaN(value) ? (bits >>> 16 & 0x8000) | (bits >>> 13 & 0x3ff) : 0);
  }

  /** The inverse, which keeps a quiet NaN whole. */
  public static int widenHalf(int bits, int mode) {
    float value = fromHalf(bits);
    return write(value, mode)
        | (Float.isNaN(value) ? (bits & 0x8000) << 16 | (bits & 0x3ff) << 13 : 0);
  }

  public static int toHalfTowardZero(float value) {
    int nearest = toHalf(value);
    return Math.abs(fromHalf(nearest)) > Math.abs(value) ? nearest - 1 : nearest;
  }

  @TruffleBoundary(allowInlining = true)
  public static float fma(float a, float b, float c) {
    return Math.fma(a, b, c);
  }

  @TruffleBoundary(allowInlining = true)
  public static double fma(double a, double b, double c) {
    return Math.fma(a, b, c);
  }

  /** value * 2^exponent, rounded once. */
  @TruffleBoundary
  public static double scale(double value, int exponent) {
    return Math.scalb(value, exponent);
  }
}
