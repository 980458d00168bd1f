package dev.lowtide.launch;

import java.math.BigDecimal;
import java.math.BigInteger;

/** How far a result may lie from the expected value: a distance, or units in the last place. */
record Tolerance(BigDecimal amount, boolean inUlps) {
  static final Tolerance EXACT = new Tolerance(BigDecimal.ZERO, false);

  /**
   * Whether {@code actual} is close enough. Any NaN matches any other, and the two zeros are equal.
   * As many ulps as the significand has values is piglit's way to write "any value".
   */
  boolean accepts(ScalarType type, long expected, long actual, boolean lenient) {
    if (expected == actual) {
      return true;
    }
    if (!type.isFloat()) {
      BigInteger distance = type.toInteger(expected).subtract(type.toInteger(actual)).abs();
      return new BigDecimal(distance).compareTo(amount) <= 0;
    }
    double wanted = type.toDouble(expected);
    double got = type.toDouble(actual);
    double limit = amount.doubleValue();
    if ((inUlps || lenient) && limit >= Math.scalb(1.0, precision(type))) {
      return true;
    }
    if (Double.isNaN(got)) {
      return Double.isNaN(wanted);
    }
    // piglit's ulp is the step away from zero. Where that is no number, it rejects only NaN.
    double step = Math.abs(type.toDouble(expected + 1) - wanted);
    if (!Double.isFinite(wanted)) {
      return lenient;
    }
    if (Double.isInfinite(step)) {
      if (lenient && type != ScalarType.HALF) {
        return true;
      }
      step = Math.abs(wanted - type.toDouble(expected - 1));
    }
    return Math.abs(got - wanted) <= (inUlps ? limit * step : limit);
  }

  private static int precision(ScalarType type) {
    return type == ScalarType.HALF ? 11 : type == ScalarType.FLOAT ? 24 : 53;
  }

  @Override
  public String toString() {
    return amount.stripTrailingZeros().toPlainString() + (inUlps ? " ulp" : "");
  }
}
