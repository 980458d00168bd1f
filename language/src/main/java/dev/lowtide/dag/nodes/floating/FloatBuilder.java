package dev.lowtide.dag.nodes.floating;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BasicBuilder;

/** Makes float arithmetic. */
public interface FloatBuilder extends BasicBuilder {
  default Value floatAdd(Value x, Value y) {
    return apply(FloatAddNodeGen.create(), x, y);
  }

  default Value floatSubtract(Value x, Value y) {
    return apply(FloatSubtractNodeGen.create(), x, y);
  }

  default Value floatMultiply(Value x, Value y) {
    return apply(FloatMultiplyNodeGen.create(), x, y);
  }

  default Value floatMultiply(Value x, double y) {
    return floatMultiply(x, floatConstant(x.type(), y));
  }

  /** Correctly rounded. */
  default Value floatDivide(Value x, Value y) {
    return apply(FloatDivideNodeGen.create(0), x, y);
  }

  default Value fusedMultiplyAdd(Value x, Value y, Value z) {
    return apply(FusedMultiplyAddNodeGen.create(), x, y, z);
  }

  default Value floatNegate(Value x) {
    return apply(FloatNegateNodeGen.create(), x);
  }

  default Value floatAbsolute(Value x) {
    return apply(FloatAbsoluteNodeGen.create(), x);
  }

  default Value copySign(Value magnitude, Value sign) {
    return apply(CopySignNodeGen.create(), magnitude, sign);
  }

  default Value round(Rounding rounding, Value x) {
    return apply(rounding.blank(), x);
  }

  /** {@code x * 2^exponent}. */
  default Value scale(Value x, Value exponent) {
    return apply(ScaleNodeGen.create(), x, exponent);
  }
}
