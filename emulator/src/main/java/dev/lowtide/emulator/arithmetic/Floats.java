package dev.lowtide.emulator.arithmetic;

import static dev.lowtide.emulator.expression.Sort.F32;
import static dev.lowtide.emulator.expression.Sort.F64;
import static dev.lowtide.emulator.expression.Sort.I32;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import java.util.function.DoubleUnaryOperator;

/**
 * Floats and doubles on their way out of and into registers, and the operations on them that
 * instructions of both GPUs share. Arithmetic always gives the same quiet NaN, because the payload
 * that Java picks depends on which JIT compiled the code.
 */
public final class Floats {
  public static final int SIGN = Integer.MIN_VALUE;
  public static final int ONE = 0x3f800000;

  private Floats() {}

  /** The number in a register or a pair, flushed if the mode says so. */
  public static Expression read(Expression bits) {
    Expression value = bits.asFloat();
    return Mode.has(value.sort() == F32 ? Mode.SINGLE_DENORMALS_IN : Mode.DOUBLE_DENORMALS_IN)
        .select(value, value.flush());
  }

  public static Expression write(Expression value) {
    return Mode.has(value.sort() == F32 ? Mode.SINGLE_DENORMALS_OUT : Mode.DOUBLE_DENORMALS_OUT)
        .select(value, value.flush())
        .canonical()
        .bits();
  }

  public static Expression readFlushed(Expression bits) {
    return bits.asFloat().flush();
  }

  public static Expression writeFlushed(Expression value) {
    return value.flush().canonical().bits();
  }

  /** A Java function of a double. */
  public static Expression call(DoubleUnaryOperator function, Expression value) {
    return Expression.call(
        F64, (a, _, _, _) -> F64.encode(function.applyAsDouble(F64.number(a))), value.to(F64));
  }

  public static Expression isNaN(Expression value) {
    return value.ne(value);
  }

  /** Direct3D 9's product: zero times anything, infinity and NaN too, is zero. */
  public static Expression legacyProduct(Expression a, Expression b) {
    return a.eq(0).or(b.eq(0)).select(a.like(0), a.times(b));
  }

  /** The smaller number, with -0 below +0. A NaN loses to any number. */
  public static Expression minNumber(Expression a, Expression b) {
    return isNaN(a).select(b, isNaN(b).select(a, a.min(b)));
  }

  public static Expression maxNumber(Expression a, Expression b) {
    return isNaN(a).select(b, isNaN(b).select(a, a.max(b)));
  }

  public static Expression roundToEven(Expression value) {
    return withSignOf(value, roundMagnitude(value.abs()));
  }

  /** From 2^23 on, or 2^52, all floats are whole. So adding that rounds a smaller one. */
  private static Expression roundMagnitude(Expression magnitude) {
    long whole = 1L << (magnitude.sort() == F32 ? 23 : 52);
    return magnitude.lt(whole).select(magnitude.plus(whole).minus(whole), magnitude);
  }

  private static Expression withSignOf(Expression sign, Expression magnitude) {
    return magnitude.bits().or(sign.bits().and(sign.sort().signBit())).asFloat();
  }

  private static Expression notAbove(Expression limit, Expression whole) {
    return whole.gt(limit).select(whole.minus(1), whole);
  }

  public static Expression floor(Expression value) {
    return notAbove(value, roundToEven(value));
  }

  public static Expression ceiling(Expression value) {
    return floor(value.negate()).negate();
  }

  public static Expression truncate(Expression value) {
    return withSignOf(value, notAbove(value.abs(), roundMagnitude(value.abs())));
  }

  /**
   * What lies above the floor. It stays below 1, even where a tiny negative number would round to
   * it.
   */
  public static Expression fraction(Expression value) {
    return value.minus(floor(value)).min(value.like(0x1.fffffep-1));
  }

  public static Expression reciprocal(Expression value) {
    return value.like(1).over(value);
  }

  /** Truncates and saturates; NaN gives 0. */
  public static Expression toUnsigned(Expression value) {
    return value.ge(1L << 31).select(value.minus(1L << 31).to(I32).xor(SIGN), value.to(I32).max(0));
  }

  /** Both parts are exact, so the sum is the only rounding. */
  public static Expression fromUnsigned(Expression value, Sort sort) {
    return value.lshr(16).to(sort).times(1 << 16).plus(value.and(0xffff).to(sort));
  }

  /** Keeps a value between the negative and the positive of a limit. */
  public static Expression within(Expression value, double limit) {
    return value.min(value.like(limit)).max(value.like(-limit));
  }

  /** An infinity becomes the largest float of its sign. */
  public static Expression finite(Expression value) {
    return within(value, Float.MAX_VALUE);
  }

  /** An infinity becomes a zero of its sign. */
  public static Expression zeroIfInfinite(Expression value) {
    return value.abs().eq(value.like(Double.POSITIVE_INFINITY)).select(reciprocal(value), value);
  }

  /** Clamps to [0, 1]. A NaN becomes zero if asked, and else passes. */
  public static Expression saturate(Expression value, Expression dropsNaN) {
    return dropsNaN.and(isNaN(value)).select(value.like(0), value.min(1).max(0));
  }

  /** Multiplies by the factor that an output modifier stands for. */
  public static Expression scaleOutput(Expression value, int modifier) {
    return value.times(value.like(modifier == 3 ? 0.5 : 1 << modifier));
  }
}
