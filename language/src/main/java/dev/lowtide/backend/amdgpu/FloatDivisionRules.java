package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.FloatDivideNode;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.Floats;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Float division from the reciprocal, as exact as the IR asks. */
public final class FloatDivisionRules {
  /** What a product with the reciprocal can be off by. OpenCL allows just that. */
  private static final float RECIPROCAL_ULPS = 2.5f;

  private FloatDivisionRules() {}

  private static boolean mayEstimate(FloatDivideNode node) {
    return node.type() == ValueType.F32 && node.attributes() >= RECIPROCAL_ULPS;
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.fdiv-estimate",
      identity = "x / y is about x * rcp(y), with y scaled to keep its reciprocal normal")
  static @Nullable Value estimate(FloatDivideNode node, Builder b) {
    if (!mayEstimate(node)) {
      return null;
    }
    boolean flushes = Floats.flushes(node.result());
    boolean isReciprocal = node.x().is(Floats.encode(1, 32));
    boolean isSmall =
        node.y().isConstant() && Math.abs(Floats.decode(node.y().longValue(), 32)) <= 0x1p96;
    if (node.attributes().isInfinite() || (flushes && (isReciprocal || isSmall))) {
      Value reciprocal = Estimate.RECIPROCAL.of(b, node.y());
      return isReciprocal ? reciprocal : b.floatMultiply(node.x(), reciprocal);
    }
    if (!flushes) {
      Value quotient =
          b.floatMultiply(
              FloatPartNode.fraction(b, node.x()),
              Estimate.RECIPROCAL.of(b, FloatPartNode.fraction(b, node.y())));
      return b.scale(quotient, exponent(node, b));
    }
    Value huge = b.compareFloat(Condition.FOGT, b.floatAbsolute(node.y()), 0x1p96);
    Value scale =
        b.select(huge, b.floatConstant(ValueType.F32, 0x1p-32), b.floatConstant(ValueType.F32, 1));
    return b.floatMultiply(
        b.floatMultiply(node.x(), Estimate.RECIPROCAL.of(b, b.floatMultiply(node.y(), scale))),
        scale);
  }

  /**
   * Brings the hardware's reciprocal of a double, which has only a float's digits, to within an
   * ulp.
   */
  static Value refine(Builder b, Value y, Value estimate) {
    Value reciprocal = estimate;
    for (int step = 0; step < (y.bits() == 64 ? 2 : 0); step++) {
      reciprocal =
          b.fusedMultiplyAdd(
              b.fusedMultiplyAdd(b.floatNegate(y), reciprocal, b.floatConstant(y.type(), 1)),
              reciprocal,
              reciprocal);
    }
    return reciprocal;
  }

  private static Value exponent(FloatDivideNode node, Builder b) {
    return b.subtract(FloatPartNode.exponent(b, node.x()), FloatPartNode.exponent(b, node.y()));
  }

  /**
   * Dividing the fractions keeps every step clear of overflow and of denormals. Once the quotient
   * is one of the two nearest floats, the remainders are exact, and a quotient never lies midway.
   */
  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.fdiv-exact",
      identity = "of the two floats around x / y, the nearer leaves the smaller remainder")
  static @Nullable Value exact(FloatDivideNode node, Builder b) {
    if (mayEstimate(node)) {
      return null;
    }
    Value x = b.floatAbsolute(FloatPartNode.fraction(b, node.x()));
    Value y = b.floatAbsolute(FloatPartNode.fraction(b, node.y()));
    UnaryOperator<Value> remainder = quotient -> b.fusedMultiplyAdd(b.floatNegate(y), quotient, x);
    Value reciprocal = Estimate.RECIPROCAL.of(b, y);
    // This is already the answer if an operand is zero, infinite or NaN.
    Value rough = b.floatMultiply(x, reciprocal);
    reciprocal = refine(b, y, reciprocal);
    Value first = b.floatMultiply(x, reciprocal);
    Value near = b.fusedMultiplyAdd(remainder.apply(first), reciprocal, first);
    Value other =
        Floats.step(
            b,
            near,
            b.select(
                b.compareFloat(Condition.FOLT, remainder.apply(near), 0), b.i32(-1), b.i32(1)));
    Value nearer =
        b.compare(
            Condition.FOLT,
            b.floatAbsolute(remainder.apply(other)),
            b.floatAbsolute(remainder.apply(near)));
    Value quotient = b.select(nearer, other, near);
    Value exponent = exponent(node, b);
    if (!Floats.flushes(node.result())) {
      quotient = avoidFalseTie(b, quotient, remainder.apply(quotient), exponent);
    }
    Value size =
        b.select(b.compare(Condition.FUNO, near, near), rough, b.scale(quotient, exponent));
    return b.copySign(size, b.bitcast(b.xor(b.bitsOf(node.x()), b.bitsOf(node.y())), node.type()));
  }

  /**
   * Scaling into the denormals rounds a second time. If the rounded quotient lies midway between
   * two of them and the exact one does not, this moves it to the one that is really nearer.
   */
  private static Value avoidFalseTie(Builder b, Value quotient, Value remainder, Value exponent) {
    int least = 1 - Floats.bias(quotient.bits()) - Floats.fractionBits(quotient.bits());
    Value lost =
        b.floatSubtract(quotient, b.scale(b.scale(quotient, exponent), b.negate(exponent)));
    Value halfStep =
        b.scale(b.floatConstant(quotient.type(), 1), b.subtract(b.i32(least - 1), exponent));
    Value isTie = b.compare(Condition.FOEQ, b.floatAbsolute(lost), halfStep);
    Value wrongWay = b.compareFloat(Condition.FOGT, b.floatMultiply(lost, remainder), 0);
    return b.select(b.and(isTie, wrongWay), b.floatAdd(quotient, lost), quotient);
  }
}
