package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.SquareRootNode;
import org.jspecify.annotations.Nullable;

/** Roots, powers and logarithms from the hardware's estimates, which know no denormals. */
public final class FloatFunctionRules {
  private FloatFunctionRules() {}

  /** A small operand is scaled by an even power first, so that no residual is a denormal. */
  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.sqrt",
      identity = "sqrt(x) rounds to s if x lies between s * below(s) and s * above(s)")
  static Value squareRoot(SquareRootNode node, Builder b) {
    boolean single = node.type() == ValueType.F32;
    boolean mayEstimate = single && node.attributes() >= 1;
    if (mayEstimate && (Floats.flushes(node.result()) || node.attributes().isInfinite())) {
      return Estimate.SQUARE_ROOT.of(b, node.x());
    }
    int lift = single ? 48 : 128;
    Value small = b.compareFloat(Condition.FOLT, node.x(), single ? 0x1p-64 : 0x1p-767);
    Value x = scaleIf(b, small, node.x(), 2 * lift);
    Value root = single ? Estimate.SQUARE_ROOT.of(b, x) : goldschmidt(b, x);
    if (!mayEstimate) {
      Value below = Floats.step(b, root, b.i32(-1));
      Value above = Floats.step(b, root, b.i32(1));
      Value tooGreat =
          b.compareFloat(Condition.FOLE, b.fusedMultiplyAdd(b.floatNegate(below), root, x), 0);
      Value tooSmall =
          b.compareFloat(Condition.FOGT, b.fusedMultiplyAdd(b.floatNegate(above), root, x), 0);
      root = b.select(tooSmall, above, b.select(tooGreat, below, root));
    }
    return scaleIf(b, small, root, -lift);
  }

  /**
   * One of the two floats around the root. Each step doubles the digits of it and of half its
   * inverse.
   */
  private static Value goldschmidt(Builder b, Value x) {
    Value inverse = Estimate.RECIPROCAL_ROOT.of(b, x);
    Value root = b.floatMultiply(x, inverse);
    Value halfInverse = b.floatMultiply(inverse, 0.5);
    for (int step = 0; step < 2; step++) {
      Value error =
          b.fusedMultiplyAdd(b.floatNegate(halfInverse), root, b.floatConstant(x.type(), 0.5));
      root = b.fusedMultiplyAdd(root, error, root);
      halfInverse = b.fusedMultiplyAdd(halfInverse, error, halfInverse);
    }
    root = b.fusedMultiplyAdd(b.fusedMultiplyAdd(b.floatNegate(root), root, x), halfInverse, root);
    Value isOwnRoot =
        b.or(
            b.compareFloat(Condition.FOEQ, x, 0),
            b.compareFloat(Condition.FOEQ, x, Double.POSITIVE_INFINITY));
    return b.select(isOwnRoot, x, root);
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.exp2-log2",
      identity = "2^x = 2^(x + 64) / 2^64, and log2(x) = log2(x * 2^32) - 32")
  static @Nullable Value elementary(ElementaryNode node, Builder b) {
    Value x = node.x();
    boolean isPower = node.attributes() == ElementaryNode.Kind.EXP2;
    if (x.type() != ValueType.F32 || !(isPower || node.attributes() == ElementaryNode.Kind.LOG2)) {
      return null;
    }
    if (Floats.flushes(x)) {
      return (isPower ? Estimate.EXP2 : Estimate.LOG2).of(b, x);
    }
    Value denormal = b.compareFloat(Condition.FOLT, x, isPower ? -126 : Float.MIN_NORMAL);
    Value offset =
        b.select(
            denormal, b.floatConstant(x.type(), isPower ? 64 : 32), b.floatConstant(x.type(), 0));
    return isPower
        ? scaleIf(b, denormal, Estimate.EXP2.of(b, b.floatAdd(x, offset)), -64)
        : b.floatSubtract(Estimate.LOG2.of(b, scaleIf(b, denormal, x, 32)), offset);
  }

  private static Value scaleIf(Builder b, Value condition, Value x, int exponent) {
    return b.floatMultiply(
        x,
        b.select(
            condition,
            b.floatConstant(x.type(), Math.scalb(1.0, exponent)),
            b.floatConstant(x.type(), 1)));
  }
}
