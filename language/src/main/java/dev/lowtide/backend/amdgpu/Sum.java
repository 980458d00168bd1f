package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A number with twice a float's digits, as the sum of two floats of which the second is far
 * smaller.
 */
record Sum(Value high, Value low) {
  static final BigDecimal LN_2 = new BigDecimal("0.693147180559945309417232121458176568");
  static final BigDecimal LN_10 = new BigDecimal("2.302585092994045684017991454684364208");
  static final BigDecimal HALF_PI = new BigDecimal("1.570796326794896619231321691639751442");

  static Sum of(Builder b, Value x) {
    return new Sum(x, b.floatConstant(x.type(), 0));
  }

  static Sum constant(Builder b, ValueType type, BigDecimal number) {
    double high = type == ValueType.F32 ? number.floatValue() : number.doubleValue();
    return new Sum(
        b.floatConstant(type, high),
        b.floatConstant(type, number.subtract(new BigDecimal(high)).doubleValue()));
  }

  static Sum ratio(Builder b, ValueType type, BigDecimal dividend, BigDecimal divisor) {
    return constant(b, type, dividend.divide(divisor, MathContext.DECIMAL128));
  }

  /** Exact if {@code large} is zero or at least as large. */
  static Sum sum(Builder b, Value large, Value small) {
    Value high = b.floatAdd(large, small);
    return new Sum(high, b.floatSubtract(small, b.floatSubtract(high, large)));
  }

  /** The sum over n of {@code coefficient(n) * x^n}, by Horner's rule. */
  static Value series(Builder b, Value x, int terms, IntToDoubleFunction coefficient) {
    Value total = b.floatConstant(x.type(), coefficient.applyAsDouble(terms - 1));
    for (int n = terms - 2; n >= 0; n--) {
      total = b.fusedMultiplyAdd(total, x, b.floatConstant(x.type(), coefficient.applyAsDouble(n)));
    }
    return total;
  }

  static double factorial(int n) {
    return IntStream.rangeClosed(1, n)
        .asDoubleStream()
        .reduce(1, (product, factor) -> product * factor);
  }

  /** Adds a number that is no larger, unless this one is zero. */
  Sum plus(Builder b, Value smaller) {
    Sum head = sum(b, high, smaller);
    return new Sum(head.high, b.floatAdd(head.low, low));
  }

  Sum plus(Builder b, Sum smaller) {
    Sum head = plus(b, smaller.high);
    return new Sum(head.high, b.floatAdd(head.low, smaller.low));
  }

  Sum times(Builder b, Value factor) {
    Value product = b.floatMultiply(high, factor);
    return new Sum(
        product,
        b.fusedMultiplyAdd(low, factor, b.fusedMultiplyAdd(high, factor, b.floatNegate(product))));
  }

  Sum times(Builder b, Sum factor) {
    Sum head = times(b, factor.high);
    return new Sum(head.high, b.fusedMultiplyAdd(high, factor.low, head.low));
  }

  Value rounded(Builder b) {
    return b.floatAdd(high, low);
  }
}
