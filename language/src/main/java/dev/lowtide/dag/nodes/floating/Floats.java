package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KernelLayout;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;

/** Float formats, and the way from a float's bits to a {@code double} and back. */
public final class Floats {
  private Floats() {}

  /** The bits of the fraction field, which is the precision less one. */
  public static int fractionBits(int width) {
    return width == 16 ? 10 : width == 32 ? 23 : 52;
  }

  public static int bias(int width) {
    return (1 << (width - fractionBits(width) - 2)) - 1;
  }

  public static long signBit(int width) {
    return 1L << (width - 1);
  }

  /** The bits of infinity, which are those of the exponent field. */
  public static long infinity(int width) {
    return (2L * bias(width) + 1) << fractionBits(width);
  }

  /** Whether arithmetic on a value's type flushes denormals in its kernel. Half never does. */
  public static boolean flushes(Value value) {
    KernelLayout layout = value.node().graph().layout();
    return value.bits() == 32 ? layout.flushSingle() : value.bits() == 64 && layout.flushDouble();
  }

  /** The bits with a denormal made a zero of its sign, if arithmetic on {@code like} does that. */
  public static long flush(long bits, Value like) {
    return (bits & infinity(like.bits())) == 0 && flushes(like)
        ? bits & signBit(like.bits())
        : bits;
  }

  /** What arithmetic takes an operand with the type of {@code like} for. */
  public static double read(long bits, Value like) {
    return decode(flush(bits, like), like.bits());
  }

  public static double decode(long bits, int width) {
    return switch (width) {
      case 16 -> fromHalf((short) bits);
      case 32 -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** The bits of the nearest float of that width. */
  public static long encode(double number, int width) {
    if (width == 64) {
      return Double.doubleToRawLongBits(number);
    }
    float single = (float) number;
    int bits = Float.floatToRawIntBits(single);
    if (width == 32) {
      return Integer.toUnsignedLong(bits);
    }
    // Rounding to odd on the way keeps the second rounding from meeting a false tie.
    if (Float.isFinite(single) && single != number && (bits & 1) == 0) {
      bits += Math.abs(number) > Math.abs(single) ? 1 : -1;
    }
    return Short.toUnsignedLong(toHalf(Float.intBitsToFloat(bits)));
  }

  // The JVM has instructions for these, but Graal's partial evaluator would follow their long code.

  @TruffleBoundary(allowInlining = true)
  private static float fromHalf(short bits) {
    return Float.float16ToFloat(bits);
  }

  @TruffleBoundary(allowInlining = true)
  private static short toHalf(float value) {
    return Float.floatToFloat16(value);
  }

  @TruffleBoundary(allowInlining = true)
  static float fma(float x, float y, float z) {
    return Math.fma(x, y, z);
  }

  @TruffleBoundary(allowInlining = true)
  static double fma(double x, double y, double z) {
    return Math.fma(x, y, z);
  }

  /** The exponent field of a float, as an i32. */
  public static Value exponentField(Builder b, Value x) {
    Value shifted = b.truncate(b.shiftRight(b.bitsOf(x), fractionBits(x.bits())), ValueType.I32);
    return b.and(shifted, 2L * bias(x.bits()) + 1);
  }

  /** The float that lies {@code steps} places further from zero. */
  public static Value step(Builder b, Value x, Value steps) {
    return b.bitcast(b.add(b.bitsOf(x), b.signExtend(steps, x.type().asInteger())), x.type());
  }

  /**
   * An inexact {@code x} rounded to odd instead of to nearest.
   *
   * @param inexact whether {@code x} differs from the exact value
   * @param tooSmall whether the exact value is further from zero
   */
  public static Value toOdd(Builder b, Value x, Value inexact, Value tooSmall) {
    Value even = b.compare(Condition.EQ, b.and(b.bitsOf(x), 1), 0);
    return b.select(b.and(inexact, even), step(b, x, b.select(tooSmall, b.i32(1), b.i32(-1))), x);
  }
}
