package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.Rounding;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Powers and logarithms to any base. For f32 the hardware has base 2; for f64 it has nothing, and
 * these sum series.
 */
public final class ExponentialRules {
  /** Two to the power of more than this overflows or vanishes. */
  static final double FAR = 2000;

  private ExponentialRules() {}

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.exp",
      identity = "c^x = 2^(x * log2 c), with a product of twice the digits")
  static @Nullable Value exponential(ElementaryNode node, Builder b) {
    return switch (node.attributes()) {
      case EXP -> exponential(b, node.x(), BigDecimal.ONE, 0);
      case EXP10 -> exponential(b, node.x(), Sum.LN_10, 0);
      case EXP2 -> node.type() == ValueType.F64 ? exponential(b, node.x(), Sum.LN_2, 0) : null;
      default -> null;
    };
  }

  /** {@code e^(x * rate) * 2^offset}. */
  private static Value exponential(Builder b, Value x, BigDecimal rate, int offset) {
    Value far = b.compareFloat(Condition.FOGT, b.floatAbsolute(x), FAR);
    Value near = b.select(far, b.copySign(b.floatConstant(x.type(), FAR), x), x);
    return powerOfTwo(b, Sum.ratio(b, x.type(), rate, Sum.LN_2).times(b, near), offset);
  }

  /** {@code 2^(exponent + offset)}, for an exponent that is NaN or fits an i32. */
  static Value powerOfTwo(Builder b, Sum exponent, int offset) {
    Value whole = b.round(Rounding.NEAREST_EVEN, exponent.high());
    Value rest = b.floatAdd(b.floatSubtract(exponent.high(), whole), exponent.low());
    Value power =
        rest.type() == ValueType.F32
            ? Estimate.EXP2.of(b, rest)
            : Sum.series(b, rest, 14, n -> Sum.LN_2.pow(n).doubleValue() / Sum.factorial(n));
    return b.scale(power, b.add(b.floatToInteger(true, whole, ValueType.I32), b.i32(offset)));
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.log",
      identity = "the logarithm to base c is log2 x / log2 c")
  static @Nullable Value logarithm(ElementaryNode node, Builder b) {
    BigDecimal logOfBase =
        switch (node.attributes()) {
          case LOG -> BigDecimal.ONE;
          case LOG10 -> Sum.LN_10;
          case LOG2 -> node.type() == ValueType.F64 ? Sum.LN_2 : null;
          default -> null;
        };
    if (logOfBase == null) {
      return null;
    }
    Value x = node.x();
    Sum factor = Sum.ratio(b, x.type(), Sum.LN_2, logOfBase);
    if (x.type() == ValueType.F32) {
      return b.floatMultiply(ElementaryNode.Kind.LOG2.of(b, x), factor.high());
    }
    Value result = log2(b, x).times(b, factor).rounded(b);
    result = b.select(b.compareFloat(Condition.FOEQ, x, Double.POSITIVE_INFINITY), x, result);
    result =
        b.select(
            b.compareFloat(Condition.FOEQ, x, 0),
            b.floatConstant(x.type(), Double.NEGATIVE_INFINITY),
            result);
    return b.select(
        b.compareFloat(Condition.FOLT, x, 0), b.floatConstant(x.type(), Double.NaN), result);
  }

  /**
   * Of a finite, positive x = m * 2^e with m near 1: ln m = 2 (s + s^3/3 + s^5/5 + ...) for s = (m
   * - 1) / (m + 1).
   */
  static Sum log2(Builder b, Value x) {
    ValueType type = x.type();
    Value fraction = FloatPartNode.fraction(b, x);
    Value isLow = b.compareFloat(Condition.FOLT, fraction, Math.sqrt(0.5));
    Value above =
        b.floatSubtract(
            b.select(isLow, b.floatAdd(fraction, fraction), fraction), b.floatConstant(type, 1));
    Value exponent =
        b.integerToFloat(
            true, b.add(FloatPartNode.exponent(b, x), b.signExtend(isLow, ValueType.I32)), type);

    Sum divisor = Sum.sum(b, b.floatConstant(type, 2), above);
    Value reciprocal =
        FloatDivisionRules.refine(b, divisor.high(), Estimate.RECIPROCAL.of(b, divisor.high()));
    Value first = b.floatMultiply(above, reciprocal);
    Value remainder =
        b.fusedMultiplyAdd(
            b.floatNegate(first),
            divisor.low(),
            b.fusedMultiplyAdd(b.floatNegate(first), divisor.high(), above));
    Sum s = Sum.sum(b, first, b.floatMultiply(remainder, reciprocal));

    Sum square = s.times(b, s);
    Value tail =
        b.floatMultiply(
            square.high(),
            Sum.series(b, square.high(), type == ValueType.F32 ? 4 : 11, n -> 1.0 / (2 * n + 5)));
    Sum third = Sum.ratio(b, type, BigDecimal.ONE, BigDecimal.valueOf(3)).plus(b, tail);
    Sum half = s.plus(b, s.times(b, square).times(b, third));
    return Sum.of(b, exponent).plus(b, half.times(b, Sum.ratio(b, type, BigDecimal.TWO, Sum.LN_2)));
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.sinh-cosh",
      identity = "with h = e^|x| / 2, they are h -+ 1 / 4h; below 1, sinh is its series")
  static @Nullable Value hyperbolic(ElementaryNode node, Builder b) {
    if (node.attributes() != ElementaryNode.Kind.SINH
        && node.attributes() != ElementaryNode.Kind.COSH) {
      return null;
    }
    Value size = b.floatAbsolute(node.x());
    Value rising = exponential(b, size, BigDecimal.ONE, -1);
    Value falling = b.floatDivide(b.floatConstant(node.type(), 0.25), rising);
    if (node.attributes() == ElementaryNode.Kind.COSH) {
      return b.floatAdd(rising, falling);
    }
    Value square = b.floatMultiply(size, size);
    Value series =
        Sum.series(
            b, square, node.type() == ValueType.F32 ? 5 : 9, n -> 1 / Sum.factorial(2 * n + 3));
    Value small = b.fusedMultiplyAdd(b.floatMultiply(square, series), size, size);
    return b.copySign(
        b.select(b.compareFloat(Condition.FOLT, size, 1), small, b.floatSubtract(rising, falling)),
        node.x());
  }
}
