package dev.lowtide.emulator.si.isa;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import java.math.BigDecimal;

/**
 * The three helpers of correctly rounded division. {@code div_scale} moves the numerator and the
 * denominator away from the ends of the exponent range, {@code div_fmas} undoes that in the last
 * rounding, and {@code div_fixup} handles zeros, infinities and NaN.
 *
 * @param step the power of two by which operands are scaled
 * @param hugeQuotient the difference of exponents from which the denominator is scaled up
 */
record Division(Sort sort, int precision, int minExponent, int step, int hugeQuotient) {
  static final Division SINGLE = new Division(Sort.F32, 24, Float.MIN_EXPONENT, 64, 96);
  static final Division DOUBLE = new Division(Sort.F64, 53, Double.MIN_EXPONENT, 128, 768);

  private interface Helper {
    double apply(double value, double denominator, double numerator);
  }

  private Expression call(Helper helper, Expression... operands) {
    return Expression.call(
        sort,
        (a, d, n, _) -> sort.encode(helper.apply(sort.number(a), sort.number(d), sort.number(n))),
        operands);
  }

  Expression scalesQuotient(Expression denominator, Expression numerator) {
    return Expression.call(
            Sort.I32,
            (d, n, _, _) -> scalesQuotient(sort.number(d), sort.number(n)) ? 1 : 0,
            denominator,
            numerator)
        .ne(0);
  }

  /** Whether only one of the two is scaled, so that the quotient has to be scaled back. */
  private boolean scalesQuotient(double denominator, double numerator) {
    return numerator != 0
        && denominator != 0
        && (isHuge(denominator, numerator) || isTiny(denominator, numerator));
  }

  Expression scale(Expression value, Expression denominator, Expression numerator) {
    return call(this::scale, value, denominator, numerator);
  }

  /** {@code value} is the numerator or the denominator. */
  private double scale(double value, double denominator, double numerator) {
    if (numerator == 0 || denominator == 0) {
      return Double.NaN;
    }
    boolean tinyReciprocal = isTiny(denominator, 1);
    int exponent;
    if (isHuge(denominator, numerator)) {
      exponent = value == denominator ? step : 0;
    } else if (isTiny(denominator, numerator)) {
      exponent =
          tinyReciprocal ? (value == denominator ? -step : 0) : (value == numerator ? step : 0);
    } else if (tinyReciprocal) {
      exponent = -step;
    } else {
      exponent =
          exponentOf(denominator) < minExponent || exponentOf(numerator) < minExponent + precision
              ? step
              : 0;
    }
    return Math.scalb(value, exponent);
  }

  Expression finish(Expression x, Expression y, Expression z) {
    return Expression.call(
        sort,
        (a, b, c, scaled) ->
            sort.encode(finish(sort.number(a), sort.number(b), sort.number(c), scaled != 0)),
        x,
        y,
        z,
        VectorOperation.VCC.laneBit().select(1, 0));
  }

  /**
   * a * b + c, scaled back if asked, and rounded once. The size of c tells which way the scaling
   * went.
   */
  private double finish(double a, double b, double c, boolean scaled) {
    double plain = precision == 53 ? Math.fma(a, b, c) : Math.fma((float) a, (float) b, (float) c);
    if (!scaled || plain == 0 || !Double.isFinite(plain)) {
      return plain;
    }
    if (Math.abs(c) >= 1) {
      return Math.scalb(plain, step);
    }
    BigDecimal exact =
        new BigDecimal(a)
            .multiply(new BigDecimal(b))
            .add(new BigDecimal(c))
            .multiply(new BigDecimal(Math.scalb(1.0, -step)));
    return Math.copySign(precision == 53 ? exact.doubleValue() : exact.floatValue(), plain);
  }

  Expression fixUp(Expression quotient, Expression denominator, Expression numerator) {
    return call(this::fixUp, quotient, denominator, numerator);
  }

  private double fixUp(double quotient, double denominator, double numerator) {
    if (numerator == 0
        || denominator == 0
        || !Double.isFinite(numerator)
        || !Double.isFinite(denominator)) {
      return numerator / denominator;
    }
    double sign = Math.signum(numerator) * Math.signum(denominator);
    if (exponentOf(numerator) - exponentOf(denominator) < minExponent - precision) {
      return sign * 0;
    }
    return sign * (Double.isNaN(quotient) ? Double.POSITIVE_INFINITY : Math.abs(quotient));
  }

  private boolean isHuge(double denominator, double numerator) {
    return exponentOf(numerator) - exponentOf(denominator) >= hugeQuotient;
  }

  /** Whether the quotient lies below the normal numbers. */
  private boolean isTiny(double denominator, double numerator) {
    return Math.scalb(Math.abs(numerator), -minExponent) < Math.abs(denominator);
  }

  /** The exponent field without its bias. */
  private int exponentOf(double value) {
    return Math.clamp(Math.getExponent(value), minExponent - 1, 2 - minExponent);
  }
}
