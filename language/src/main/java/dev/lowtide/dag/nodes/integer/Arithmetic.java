package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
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

  /** The exact result as a signed term, which is wide enough for any. */
  Bits exact(boolean signed, Bits x, Bits y) {
    int width = (this == ADD || this == SUBTRACT ? 1 : 2) * x.width() + 2;
    Bits left = x.resize(signed, width);
    Bits right = y.resize(signed, width);
    return switch (this) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY ->
          x.resize(signed, width - 2).multiply(y.resize(signed, width - 2)).resize(signed, width);
      case SHIFT_LEFT -> {
        Bits amount = right.sign().choose(right.constant(0).subtract(right), right);
        yield left.shiftLeft(amount.isBelow(x.width()).choose(amount, amount.constant(x.width())));
      }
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
