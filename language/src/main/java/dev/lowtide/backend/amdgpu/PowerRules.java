package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.PowerNode;
import dev.lowtide.dag.nodes.floating.Rounding;

/** {@code pow} from exp2 and log2. */
public final class PowerRules {
  private PowerRules() {}

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.pow",
      identity = "x^y = 2^(y * log2 |x|), with C's signs and special cases")
  static Value power(PowerNode node, Builder b) {
    Value x = node.x();
    Value y = node.y();
    Value one = b.floatConstant(x.type(), 1);
    Value size = b.floatAbsolute(x);
    Value exponent = b.floatMultiply(y, ElementaryNode.Kind.LOG2.of(b, size));
    Value result;
    if (node.attributes()) {
      result = ElementaryNode.Kind.EXP2.of(b, exponent);
    } else {
      // The exponent magnifies the logarithm's error, so that needs more digits than a float has.
      Value accurate =
          ExponentialRules.powerOfTwo(b, ExponentialRules.log2(b, size).times(b, y), 0);
      result =
          b.select(
              b.compareFloat(Condition.FOLT, exponent, -ExponentialRules.FAR),
              b.floatConstant(x.type(), 0),
              accurate);
      result =
          b.select(
              b.compareFloat(Condition.FUGT, exponent, ExponentialRules.FAR),
              b.floatMultiply(exponent, Double.POSITIVE_INFINITY),
              result);
    }
    result = b.select(b.compareFloat(Condition.FOEQ, size, 1), one, result);

    Value whole = isWhole(b, y);
    Value odd = b.and(whole, b.not(isWhole(b, b.floatMultiply(y, 0.5))));
    Value finiteNegative =
        b.and(
            b.compareFloat(Condition.FOLT, x, 0),
            b.compareFloat(Condition.FOGT, x, Double.NEGATIVE_INFINITY));
    result =
        b.select(
            b.and(finiteNegative, b.not(whole)),
            b.floatConstant(x.type(), Double.NaN),
            b.select(odd, b.copySign(result, x), result));
    return b.select(b.compareFloat(Condition.FOEQ, y, 0), one, result);
  }

  private static Value isWhole(Builder b, Value x) {
    return b.compare(Condition.FOEQ, b.round(Rounding.TOWARD_ZERO, x), x);
  }
}
