package dev.lowtide.dag.translate;

import dev.lowtide.backend.amdgpu.Estimate;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.FreezeNodeGen;
import dev.lowtide.dag.nodes.convert.SaturatingConvertNodeGen;
import dev.lowtide.dag.nodes.floating.AngleNodeGen;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.FloatClassNodeGen;
import dev.lowtide.dag.nodes.floating.FloatExtremumNodeGen;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNodeGen;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.MultiplyAddNodeGen;
import dev.lowtide.dag.nodes.floating.PowerNodeGen;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.floating.SquareRootNodeGen;
import dev.lowtide.ir.Flag;
import java.util.Locale;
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
      case "lrint", "llrint", "lround", "llround" -> {
        Rounding mode =
            call.name().endsWith("rint") ? Rounding.NEAREST_EVEN : Rounding.NEAREST_AWAY;
        // Out of range, these give some number.
        yield b.apply(
            FreezeNodeGen.create(), b.floatToInteger(true, b.round(mode, call.x()), call.type()));
      }
      case "fptosi.sat" -> b.make(SaturatingConvertNodeGen.create(true), call.type(), call.x());
      case "fptoui.sat" -> b.make(SaturatingConvertNodeGen.create(false), call.type(), call.x());
      case "ldexp" -> b.scale(call.x(), exponent(b, call.y()));
      case "is.fpclass" ->
          b.make(FloatClassNodeGen.create(call.immediate(1)), call.type(), call.x());
      case "pow" -> power(b, call, call.x(), call.y());
      case "powi" -> wholePower(b, call);
      case "atan2" -> b.apply(AngleNodeGen.create(), call.x(), call.y());
      case "exp",
          "exp2",
          "exp10",
          "log",
          "log2",
          "log10",
          "sin",
          "cos",
          "tan",
          "asin",
          "acos",
          "atan",
          "sinh",
          "cosh",
          "tanh" ->
          elementary(b, call, ElementaryNode.Kind.valueOf(call.name().toUpperCase(Locale.ROOT)));
      case "fptrunc.round" -> narrow(b, call);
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

  /** Under {@code afn} the hardware's sine will do. It takes the angle in turns. */
  static Value elementary(Builder b, IntrinsicCall call, ElementaryNode.Kind kind) {
    boolean isWave = kind == ElementaryNode.Kind.SIN || kind == ElementaryNode.Kind.COS;
    if (!isWave || !call.call().flags().has(Flag.AFN) || call.x().bits() != 32) {
      return kind.of(b, call.x());
    }
    Value turns = b.floatMultiply(call.x(), 1 / Math.TAU);
    return (kind == ElementaryNode.Kind.SIN ? Estimate.SINE : Estimate.COSINE)
        .of(b, HardwareIntrinsics.withinTurn(b, turns));
  }

  private static Value power(Builder b, IntrinsicCall call, Value x, Value y) {
    return b.apply(PowerNodeGen.create(call.call().flags().has(Flag.AFN)), x, y);
  }

  /** A large exponent may round as a float, so the sign comes from the integer. */
  private static Value wholePower(Builder b, IntrinsicCall call) {
    ValueType wide = ValueType.floating(Math.max(call.x().bits(), 32));
    Value exponent = b.integerToFloat(true, call.y(), wide);
    ValueType type = call.type().withElement(wide);
    Value size =
        power(
            b,
            call,
            b.floatAbsolute(b.floatResize(call.x(), type)),
            type.isVector() ? b.vector(type.lanes(), _ -> exponent) : exponent);
    Value result = b.floatResize(size, call.type());
    return b.select(b.truncate(call.y(), ValueType.I1), b.copySign(result, call.x()), result);
  }

  private static Value narrow(Builder b, IntrinsicCall call) {
    String mode = String.join(", ", call.call().metadata());
    return switch (mode) {
      case "round.tonearest" -> b.floatResize(call.x(), call.type());
      case "round.upward" -> narrow(b, call.x(), call.type(), Rounding.UP);
      case "round.downward" -> narrow(b, call.x(), call.type(), Rounding.DOWN);
      case "round.towardzero" -> narrow(b, call.x(), call.type(), Rounding.TOWARD_ZERO);
      default -> throw call.translation().unsupported("the rounding mode '" + mode + "'");
    };
  }

  /** Rounds to nearest, and steps to the neighbour if that went the wrong way. */
  static Value narrow(Builder b, Value x, ValueType type, Rounding direction) {
    Value nearest = b.floatResize(x, type);
    Value isNegative = b.compare(Condition.SLT, b.bitsOf(nearest), 0);
    Value outward =
        switch (direction) {
          case UP -> b.not(isNegative);
          case DOWN -> isNegative;
          default -> b.constant(isNegative.type(), 0);
        };
    Value size = b.floatAbsolute(b.floatResize(nearest, x.type()));
    Value exact = b.floatAbsolute(x);
    ValueType integer = type.asInteger();
    Value step =
        b.select(
            outward,
            b.zeroExtend(b.compare(Condition.FOLT, size, exact), integer),
            b.signExtend(b.compare(Condition.FOGT, size, exact), integer));
    return Floats.step(b, nearest, step);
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
  static Value exponent(Builder b, Value n) {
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
