package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import java.math.BigInteger;

/** An integer operation whose exact result may not fit its type. */
public enum Arithmetic {
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** The second operand has the type of the first, and is below the width. */
  SHIFT_LEFT;

  BigInteger exact(BigInteger x, BigInteger y, int bits) {
    return switch (this) {
      case ADD -> x.add(y);
      case SUBTRACT -> x.subtract(y);
      case MULTIPLY -> x.multiply(y);
      case SHIFT_LEFT -> x.shiftLeft(y.abs().min(BigInteger.valueOf(bits)).intValue());
    };
  }

  /** The result that wraps. */
  public Value wrapping(Builder b, Value x, Value y) {
    return switch (this) {
      case ADD -> b.add(x, y);
      case SUBTRACT -> b.subtract(x, y);
      case MULTIPLY -> b.multiply(x, y);
      case SHIFT_LEFT -> b.shiftLeft(x, b.zeroExtend(y, y.type().withElement(ValueType.I32)));
    };
  }
}
