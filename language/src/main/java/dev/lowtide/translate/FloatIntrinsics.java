package dev.lowtide.translate;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.ir.Flag;
import dev.lowtide.nodes.Builder;
import dev.lowtide.nodes.ElementaryNode;
import dev.lowtide.nodes.ElementaryNodeGen;
import dev.lowtide.nodes.FloatClassNodeGen;
import dev.lowtide.nodes.FloatExtremumNodeGen;
import dev.lowtide.nodes.FloatMinMaxNodeGen;
import dev.lowtide.nodes.MultiplyAddNodeGen;
import dev.lowtide.nodes.PowerNodeGen;
import dev.lowtide.nodes.Rounding;
import dev.lowtide.nodes.SaturatingConvertNodeGen;
import dev.lowtide.nodes.SquareRootNodeGen;
import org.jspecify.annotations.Nullable;

/** LLVM's intrinsics on floats. */
final class FloatIntrinsics {
  private FloatIntrinsics() {}

  /** The call's value, or null if it is none of these. */
  static @Nullable Value translate(Builder b, IntrinsicCall call) {
    return switch (call.name()) {
      case "fabs" -> b.floatAbsolute(call.x());
      case "copysign" -> b.copySign(call.x(), call.y());
      case "canonicalize" -> b.floatMultiply(call.x(), 1);
      case "fma" -> b.fusedMultiplyAdd(call.x(), call.y(), call.z());
      case "fmuladd" -> b.apply(MultiplyAddNodeGen.create(), call.x(), call.y(), call.z());
      case "sqrt" ->
          b.apply(
              SquareRootNodeGen.create(InstructionTranslator.ulps(call.call().flags())), call.x());
      case "floor" -> b.round(Rounding.DOWN, call.x());
      case "ceil" -> b.round(Rounding.UP, call.x());
      case "trunc" -> b.round(Rounding.TOWARD_ZERO, call.x());
      case "rint", "nearbyint", "roundeven" -> b.round(Rounding.NEAREST_EVEN, call.x());
      case "round" -> b.round(Rounding.NEAREST_AWAY, call.x());
      case "lrint", "llrint" ->
          b.floatToInteger(true, b.round(Rounding.NEAREST_EVEN, call.x()), call.type());
      case "lround", "llround" ->
          b.floatToInteger(true, b.round(Rounding.NEAREST_AWAY, call.x()), call.type());
      case "fptosi.sat" -> b.make(SaturatingConvertNodeGen.create(true), call.type(), call.x());
      case "fptoui.sat" -> b.make(SaturatingConvertNodeGen.create(false), call.type(), call.x());
      case "ldexp" -> b.scale(call.x(), exponent(b, call.y()));
      case "is.fpclass" ->
          b.make(FloatClassNodeGen.create(call.immediate(1)), call.type(), call.x());
      case "pow" ->
          b.apply(PowerNodeGen.create(call.call().flags().has(Flag.AFN)), call.x(), call.y());
      case "exp2" -> b.apply(ElementaryNodeGen.create(ElementaryNode.Kind.EXP2), call.x());
      case "log2" -> b.apply(ElementaryNodeGen.create(ElementaryNode.Kind.LOG2), call.x());
      case "convert.from.fp16" -> b.floatResize(b.bitcast(call.x(), ValueType.F16), call.type());
      case "convert.to.fp16" -> b.bitsOf(b.floatResize(call.x(), ValueType.F16));
      case "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum" ->
          extremum(b, call.name(), call.x(), call.y());
      case "vector.reduce.fadd" ->
          IntegerIntrinsics.elements(b, call.y()).reduce(call.x(), b::floatAdd);
      case "vector.reduce.fmul" ->
          IntegerIntrinsics.elements(b, call.y()).reduce(call.x(), b::floatMultiply);
      case "vector.reduce.fmin" -> reduce(b, "minnum", call.x());
      case "vector.reduce.fmax" -> reduce(b, "maxnum", call.x());
      case "vector.reduce.fminimum" -> reduce(b, "minimum", call.x());
      case "vector.reduce.fmaximum" -> reduce(b, "maximum", call.x());
      default -> null;
    };
  }

  private static Value reduce(Builder b, String name, Value vector) {
    return IntegerIntrinsics.reduce(b, vector, (x, y) -> extremum(b, name, x, y));
  }

  private static Value extremum(Builder b, String name, Value x, Value y) {
    boolean greater = name.startsWith("max");
    boolean ordersZeros = name.contains("imum");
    return b.apply(
        ordersZeros
            ? FloatExtremumNodeGen.create(greater, name.endsWith("num"))
            : FloatMinMaxNodeGen.create(greater),
        x,
        y);
  }

  /** An exponent as an i32. A wider one is clamped, far beyond where it makes a difference. */
  private static Value exponent(Builder b, Value n) {
    Value clamped =
        n.bits() <= 32
            ? n
            : b.minMax(
                Condition.SGT,
                b.minMax(Condition.SLT, n, b.constant(n.type(), 1 << 16)),
                b.constant(n.type(), -(1 << 16)));
    return b.signExtend(clamped, n.type().withElement(ValueType.I32));
  }
}
