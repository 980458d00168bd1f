package dev.lowtide.dag.translate;

import dev.lowtide.backend.amdgpu.DirectedNode;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.FreezeNodeGen;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.floating.SquareRootNodeGen;
import java.util.function.Function;

/**
 * A constrained operation on scalars that does not round to nearest. Rounding twice in one
 * direction is the same as rounding once, so what has no instruction goes by way of a double.
 */
final class DirectedFloats {
  static final String PREFIX = "lowtide.directed.";

  private final Builder b;
  private final IntrinsicCall call;
  private final Rounding rounding;

  private DirectedFloats(Builder b, IntrinsicCall call, Rounding rounding) {
    this.b = b;
    this.call = call;
    this.rounding = rounding;
  }

  /** The last operand is the direction. Where that is known, all but one choice fold away. */
  static Value translate(Builder b, IntrinsicCall call) {
    Value direction = call.operand(call.instruction().operands().size() - 1);
    Function<Rounding, Value> rounded = rounding -> new DirectedFloats(b, call, rounding).value();
    return b.select(
        b.compare(Condition.EQ, direction, 1),
        rounded.apply(Rounding.UP),
        b.select(
            b.compare(Condition.EQ, direction, 2),
            rounded.apply(Rounding.DOWN),
            rounded.apply(Rounding.TOWARD_ZERO)));
  }

  private Value value() {
    String name = call.name().substring(PREFIX.length());
    return switch (name) {
      case "rint", "nearbyint" -> b.round(rounding, call.x());
      case "lrint", "llrint" ->
          b.apply(
              FreezeNodeGen.create(),
              b.floatToInteger(true, b.round(rounding, call.x()), call.type()));
      case "fadd" -> narrow(apply(DirectedNode.Kind.ADD, real(0), real(1)));
      case "fsub" -> narrow(apply(DirectedNode.Kind.ADD, real(0), b.floatNegate(real(1))));
      case "fmul" -> narrow(apply(DirectedNode.Kind.MULTIPLY, real(0), real(1)));
      case "fma", "fmuladd" ->
          narrow(apply(DirectedNode.Kind.FUSED_MULTIPLY_ADD, real(0), real(1), real(2)));
      case "ldexp" ->
          narrow(apply(DirectedNode.Kind.SCALE, real(0), FloatIntrinsics.exponent(b, call.y())));
      case "fdiv" -> narrow(quotient(wide(call.x()), wide(call.y())));
      case "sqrt" -> narrow(root(wide(call.x())));
      case "sitofp", "uitofp" -> narrow(ofInteger(name.equals("sitofp"), call.x()));
      default -> narrow(call.x());
    };
  }

  private Value real(int index) {
    Value x = call.operand(index);
    return x.type() == ValueType.F16 ? wide(x) : x;
  }

  private Value wide(Value x) {
    return b.floatResize(x, ValueType.F64);
  }

  private Value apply(DirectedNode.Kind kind, Value... operands) {
    return b.apply(new DirectedNode(kind, rounding), operands);
  }

  private Value narrow(Value x) {
    ValueType type = call.type();
    return x.type() == type
        ? x
        : type == ValueType.F16
            ? FloatIntrinsics.narrow(b, x, type, rounding)
            : b.make(new DirectedNode(DirectedNode.Kind.NARROW, rounding), type, x);
  }

  /** Between the fractions of two numbers, the remainder is exact. */
  private Value quotient(Value x, Value y) {
    Value above = FloatPartNode.fraction(b, x);
    Value below = FloatPartNode.fraction(b, y);
    Value nearest = b.floatDivide(above, below);
    Value remainder = b.fusedMultiplyAdd(b.floatNegate(nearest), below, above);
    return apply(
        DirectedNode.Kind.SCALE,
        nudged(nearest, b.floatMultiply(remainder, below)),
        b.subtract(FloatPartNode.exponent(b, x), FloatPartNode.exponent(b, y)));
  }

  private Value root(Value x) {
    Value half = b.shiftRightArithmetic(FloatPartNode.exponent(b, x), b.i32(1));
    Value square = b.scale(x, b.multiply(half, b.i32(-2)));
    Value nearest = b.apply(SquareRootNodeGen.create(0), square);
    Value remainder = b.fusedMultiplyAdd(b.floatNegate(nearest), nearest, square);
    return b.scale(nudged(nearest, b.floatMultiply(remainder, 0.25)), half);
  }

  /**
   * {@code error} is under half an ulp, and points to the exact value. It is NaN if there is none.
   */
  private Value nudged(Value nearest, Value error) {
    return b.select(
        b.compareFloat(Condition.FONE, error, 0),
        apply(DirectedNode.Kind.ADD, nearest, error),
        nearest);
  }

  /** Each half of an i64 is exact as a double. */
  private Value ofInteger(boolean signed, Value number) {
    if (number.bits() > Long.SIZE) {
      throw call.translation()
          .unsupported("a conversion of " + number.type() + " in a rounding mode");
    }
    if (number.bits() <= Integer.SIZE) {
      return b.integerToFloat(signed, number, ValueType.F64);
    }
    Value whole = b.resize(signed ? Extension.SIGN : Extension.ZERO, number, ValueType.I64);
    return apply(
        DirectedNode.Kind.ADD,
        b.floatMultiply(b.integerToFloat(signed, b.high(whole), ValueType.F64), 0x1p32),
        b.integerToFloat(false, b.low(whole), ValueType.F64));
  }
}
