package dev.lowtide.emulator.arithmetic;

import static dev.lowtide.emulator.expression.Sort.F32;
import static dev.lowtide.emulator.expression.Sort.F64;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import java.math.BigDecimal;

/**
 * Arithmetic that rounds as the wave's {@link Mode} says. It takes one lane at a time, so only code
 * that can leave rounding to nearest has it.
 */
public final class Directed {
  private static final int NEAREST = 0;
  private static final int UP = 1;
  private static final int DOWN = 2;

  private Directed() {}

  /** Doubles have a direction of their own. On SI, halves go with floats. */
  private static Expression direction(Sort sort) {
    return Mode.BITS.lshr(sort == F64 ? 2 : 0).and(3);
  }

  public static Expression sum(Expression a, Expression b) {
    return fused(a, a.like(1), b);
  }

  /** Adding a zero of the product's own sign changes nothing in any direction. */
  public static Expression product(Expression a, Expression b) {
    return fused(a, b, a.bits().xor(b.bits()).and(a.sort().signBit()).asFloat());
  }

  public static Expression fused(Expression a, Expression b, Expression c) {
    Sort sort = a.sort();
    return Expression.call(
        sort,
        (x, y, z, direction) ->
            fused(sort, sort.number(x), sort.number(y), sort.number(z), direction),
        a,
        b,
        c,
        direction(sort));
  }

  private static long fused(Sort sort, double a, double b, double c, long direction) {
    // Terms that cancel give +0, but -0 on the way down.
    double sign = direction == DOWN ? -1 : 1;
    double nearest =
        sign
            * (sort == F64
                ? Math.fma(sign * a, b, sign * c)
                : Math.fma((float) (sign * a), (float) b, (float) (sign * c)));
    if (direction == NEAREST || !Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
      return sort.encode(nearest);
    }
    BigDecimal exact = new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c));
    return sort.encode(nearest) + correction(exact, nearest, direction);
  }

  /** {@code value * 2^exponent}, given the nearest float to that. */
  public static Expression scaled(Expression value, Expression exponent, Expression nearest) {
    Sort sort = value.sort();
    return Expression.call(
        sort,
        (x, n, near, direction) -> {
          if (direction == NEAREST || !Double.isFinite(sort.number(x))) {
            return near;
          }
          BigDecimal power = BigDecimal.TWO.pow((int) Math.min(Math.abs(n), 4096));
          var number = new BigDecimal(sort.number(x));
          return near
              + correction(
                  n < 0 ? number.divide(power) : number.multiply(power),
                  sort.number(near),
                  direction);
        },
        value,
        exponent,
        nearest,
        direction(sort));
  }

  /** A double as a float. */
  public static Expression narrowed(Expression wide) {
    Expression nearest = wide.to(F32);
    return nearest.bits().plus(correction(wide, nearest)).asFloat();
  }

  /** What to add to the bits of the float or half that is nearest to a value. */
  public static Expression correction(Expression value, Expression nearest) {
    return Expression.call(
        Sort.I32,
        (x, near, direction, _) ->
            direction == NEAREST || !Double.isFinite(F64.number(x))
                ? 0
                : correction(new BigDecimal(F64.number(x)), F32.number(near), direction),
        value.to(F64),
        nearest,
        direction(F32));
  }

  private static int correction(BigDecimal exact, double nearest, long direction) {
    int excess =
        Double.isInfinite(nearest) ? 1 : new BigDecimal(nearest).abs().compareTo(exact.abs());
    boolean grows = direction == (exact.signum() < 0 ? DOWN : UP);
    return grows ? (excess < 0 ? 1 : 0) : (excess > 0 ? -1 : 0);
  }
}
