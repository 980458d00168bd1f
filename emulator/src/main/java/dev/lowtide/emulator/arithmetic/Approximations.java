package dev.lowtide.emulator.arithmetic;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * The functions that the hardware only approximates. Each is computed in double precision, which
 * stands for the exact value, and the mode's bias then picks one of that value's two neighbours.
 */
public final class Approximations {
  private static final double LOG_2 = StrictMath.log(2);

  /**
   * The relative error of the f64 reciprocal and roots, which give about as many bits as a float
   * has.
   */
  private static final double DOUBLE_ERROR = 0x1p-26;

  private Approximations() {}

  public static float round(double exact, int mode) {
    float nearest = (float) exact;
    if ((mode & (Mode.TOWARD_ZERO | Mode.AWAY_FROM_ZERO)) == 0 || !Float.isFinite(nearest)) {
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
  public static double roundDouble(double nearest, int mode) {
    if ((mode & (Mode.TOWARD_ZERO | Mode.AWAY_FROM_ZERO)) == 0
        || (int) Double.doubleToRawLongBits(nearest) << 6 == 0) {
      return nearest;
    }
    return nearest * ((mode & Mode.TOWARD_ZERO) != 0 ? 1 - DOUBLE_ERROR : 1 + DOUBLE_ERROR);
  }

  @TruffleBoundary
  public static double exp2(double value) {
    return StrictMath.pow(2, value);
  }

  /** The exponent is split off first, so that powers of two come out exact. */
  @TruffleBoundary
  public static double log2(double value) {
    if (!(value > 0) || Double.isInfinite(value)) {
      return StrictMath.log(value);
    }
    int exponent = Math.getExponent(value * Math.sqrt(2));
    return exponent + StrictMath.log(Math.scalb(value, -exponent)) / LOG_2;
  }

  /** The sine of an angle in whole turns. Quarter turns come out exact. */
  @TruffleBoundary
  public static double sine(double turns) {
    if (turns == 0) {
      return turns;
    }
    double angle = turns - Math.rint(turns);
    double folded = Math.abs(angle) > 0.25 ? Math.copySign(0.5, angle) - angle : angle;
    return StrictMath.sin(2 * Math.PI * folded);
  }

  public static double cosine(double turns) {
    return sine(0.25 - Math.abs(turns - Math.rint(turns)));
  }
}
