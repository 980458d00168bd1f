package dev.lowtide.target.amdgpu;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.nodes.Builder;
import dev.lowtide.nodes.ElementaryNode;
import dev.lowtide.nodes.ElementaryNodeGen;
import dev.lowtide.nodes.FloatPartNode;
import dev.lowtide.nodes.PowerNode;
import dev.lowtide.nodes.Rounding;

/** {@code pow} from the hardware's exp2 and log2. */
public final class PowerRules {
  /** An exponent beyond this overflows or vanishes. */
  private static final double FAR = 300;

  /** A number as a sum of two floats, the second far smaller. */
  private record Sum(Value high, Value low) {}

  private PowerRules() {}

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.pow",
      identity = "x^y = 2^(y * log2 |x|), with C's signs and special cases")
  static Value power(PowerNode node, Builder b) {
    Value x = node.x();
    Value y = node.y();
    Value size = b.floatAbsolute(x);
    Value exponent =
        b.floatMultiply(y, b.apply(ElementaryNodeGen.create(ElementaryNode.Kind.LOG2), size));
    Value result = b.apply(ElementaryNodeGen.create(ElementaryNode.Kind.EXP2), exponent);
    if (!node.attributes()) {
      result =
          b.select(
              b.compareFloat(Condition.FOLT, b.floatAbsolute(exponent), FAR),
              accurate(b, size, y),
              result);
    }
    result = b.select(b.compareFloat(Condition.FOEQ, size, 1), constant(b, 1), result);

    Value whole = isWhole(b, y);
    Value odd = b.and(whole, b.not(isWhole(b, b.floatMultiply(y, 0.5))));
    Value finiteNegative =
        b.and(
            b.compareFloat(Condition.FOLT, x, 0),
            b.compareFloat(Condition.FOGT, x, Double.NEGATIVE_INFINITY));
    result =
        b.select(
            b.and(finiteNegative, b.not(whole)),
            constant(b, Double.NaN),
            b.select(odd, b.copySign(result, x), result));
    return b.select(b.compareFloat(Condition.FOEQ, y, 0), constant(b, 1), result);
  }

  private static Value isWhole(Builder b, Value x) {
    return b.compare(Condition.FOEQ, b.round(Rounding.TOWARD_ZERO, x), x);
  }

  /**
   * The power magnifies the logarithm's error by up to 2^7, so that needs more digits than a float
   * has.
   */
  private static Value accurate(Builder b, Value x, Value y) {
    Sum logarithm = logarithm(b, x);
    Sum product = product(b, y, logarithm.high());
    Value whole = b.round(Rounding.NEAREST_EVEN, product.high());
    Value rest =
        b.floatAdd(
            b.floatSubtract(product.high(), whole),
            b.fusedMultiplyAdd(y, logarithm.low(), product.low()));
    return b.scale(Estimate.EXP2.of(b, rest), b.floatToInteger(true, whole, ValueType.I32));
  }

  /**
   * With x = m * 2^e and m near 1, ln m = 2 (s + s^3/3 + s^5/5 + ...) for s = (m - 1) / (m + 1).
   */
  private static Sum logarithm(Builder b, Value x) {
    Value fraction = FloatPartNode.fraction(b, x);
    Value isLow = b.compareFloat(Condition.FOLT, fraction, Math.sqrt(0.5));
    Value above =
        b.floatSubtract(b.select(isLow, b.floatAdd(fraction, fraction), fraction), constant(b, 1));
    Value exponent =
        b.integerToFloat(
            true,
            b.add(FloatPartNode.exponent(b, x), b.signExtend(isLow, ValueType.I32)),
            ValueType.F32);

    Sum divisor = sum(b, constant(b, 2), above);
    Value reciprocal = Estimate.RECIPROCAL.of(b, divisor.high());
    Value first = b.floatMultiply(above, reciprocal);
    Value remainder =
        b.fusedMultiplyAdd(
            b.floatNegate(first),
            divisor.low(),
            b.fusedMultiplyAdd(b.floatNegate(first), divisor.high(), above));
    Sum s = sum(b, first, b.floatMultiply(remainder, reciprocal));

    Value square = b.floatMultiply(s.high(), s.high());
    Value series = constant(b, 1.0 / 11);
    for (int power = 9; power >= 3; power -= 2) {
      series = b.fusedMultiplyAdd(series, square, constant(b, 1.0 / power));
    }
    Value tail = b.fusedMultiplyAdd(b.floatMultiply(series, square), s.high(), s.low());

    double scale = 2 / Math.log(2);
    Sum head = product(b, s.high(), constant(b, scale));
    Value low =
        b.fusedMultiplyAdd(
            tail,
            constant(b, scale),
            b.fusedMultiplyAdd(s.high(), constant(b, scale - (float) scale), head.low()));
    Sum total = sum(b, exponent, head.high());
    return sum(b, total.high(), b.floatAdd(total.low(), low));
  }

  /** Exact if {@code large} is zero or at least as large. */
  private static Sum sum(Builder b, Value large, Value small) {
    Value high = b.floatAdd(large, small);
    return new Sum(high, b.floatSubtract(small, b.floatSubtract(high, large)));
  }

  private static Sum product(Builder b, Value x, Value y) {
    Value high = b.floatMultiply(x, y);
    return new Sum(high, b.fusedMultiplyAdd(x, y, b.floatNegate(high)));
  }

  private static Value constant(Builder b, double number) {
    return b.floatConstant(ValueType.F32, number);
  }
}
