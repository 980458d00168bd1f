package dev.lowtide.emulator.arithmetic;

import static dev.lowtide.emulator.expression.Sort.F32;

import dev.lowtide.emulator.expression.Expression;

/**
 * The functions that the hardware only approximates. Each is computed in double precision, which
 * stands for the exact value, and the mode's bias then picks one of that value's two neighbours.
 */
public final class Approximations {
  private static final double LOG_2 = StrictMath.log(2);
  private static final int BIASED = Mode.TOWARD_ZERO | Mode.AWAY_FROM_ZERO;

  /**
   * The relative error of the f64 reciprocal and roots, which give about as many bits as a float
   * has.
   */
  private static final double DOUBLE_ERROR = 0x1p-26;

  /** Each approximate result is a choice by this truth, which a proof must not take for granted. */
  public static final Expression IS_UNBIASED = Mode.has(BIASED).not();

  private Approximations() {}

  /** A double as a float. */
  public static Expression round(Expression exact) {
    Expression biased = Expression.call(F32, Calls.ESTIMATE, exact, Mode.BITS);
    return IS_UNBIASED.select(exact.to(F32), biased);
  }

  static float round(double exact, int mode) {
    float nearest = (float) exact;
    if ((mode & BIASED) == 0 || !Float.isFinite(nearest)) {
      return nearest;
    }
    int bits = Float.floatToRawIntBits(nearest);
    if ((mode & Mode.TOWARD_ZERO) != 0) {
      return Math.abs(nearest) > Math.abs(exact) ? Float.intBitsToFloat(bits - 1) : nearest;
    }
    return Math.abs(nearest) < Math.abs(exact) ? Float.intBitsToFloat(bits + 1) : nearest;
  }

  /**
   * Moves a double result to the end of its error. One with few significant bits is exact, and
   * stays.
   */
  public static Expression roundDouble(Expression nearest) {
    Expression factor =
        Mode.has(Mode.TOWARD_ZERO)
            .select(nearest.like(1 - DOUBLE_ERROR), nearest.like(1 + DOUBLE_ERROR));
    Expression moved = nearest.bits().has((1 << 26) - 1).select(nearest.times(factor), nearest);
    return IS_UNBIASED.select(nearest, moved);
  }

  public static Expression exp2(Expression value) {
    return Floats.call(Approximations::exp2, Floats.within(value, 2 * Double.MAX_EXPONENT));
  }

  /** The whole part is split off first, so that powers of two come out exact. */
  private static double exp2(double value) {
    double whole = Math.rint(value);
    return Math.scalb(StrictMath.exp((value - whole) * LOG_2), (int) whole);
  }

  public static Expression log2(Expression value) {
    return Floats.call(Approximations::log2, value);
  }

  /** The exponent is split off first, so that powers of two come out exact. */
  static double log2(double value) {
    if (!(value > 0) || Double.isInfinite(value)) {
      return StrictMath.log(value);
    }
    int exponent = Math.getExponent(value * Math.sqrt(2));
    return exponent + StrictMath.log(Math.scalb(value, -exponent)) / LOG_2;
  }

  public static Expression sine(Expression turns) {
    return Floats.call(Approximations::sine, turns);
  }

  /** The sine of an angle in whole turns. Quarter turns come out exact. */
  static double sine(double turns) {
    if (turns == 0) {
      return turns;
    }
    double angle = turns - Math.rint(turns);
    double folded = Math.abs(angle) > 0.25 ? Math.copySign(0.5, angle) - angle : angle;
    return StrictMath.sin(2 * Math.PI * folded);
  }

  public static Expression cosine(Expression turns) {
    return Floats.call(Approximations::cosine, turns);
  }

  static double cosine(double turns) {
    return sine(0.25 - Math.abs(turns - Math.rint(turns)));
  }
}
