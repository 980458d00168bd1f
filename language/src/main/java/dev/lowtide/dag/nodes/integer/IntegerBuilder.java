package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BasicBuilder;

/** Makes integer arithmetic, logic and shifts. */
public interface IntegerBuilder extends BasicBuilder {
  default Value add(Value x, Value y) {
    return apply(AddNodeGen.create(), x, y);
  }

  default Value subtract(Value x, Value y) {
    return apply(SubtractNodeGen.create(), x, y);
  }

  default Value negate(Value x) {
    return subtract(constant(x.type(), 0), x);
  }

  default Value multiply(Value x, Value y) {
    return apply(MultiplyNodeGen.create(), x, y);
  }

  default Value multiplyHigh(boolean signed, Value x, Value y) {
    return apply(MultiplyHighNodeGen.create(signed), x, y);
  }

  default Value divide(boolean signed, Value x, Value y) {
    return apply(signed ? SignedDivideNodeGen.create() : UnsignedDivideNodeGen.create(), x, y);
  }

  default Value remainder(boolean signed, Value x, Value y) {
    return apply(
        signed ? SignedRemainderNodeGen.create() : UnsignedRemainderNodeGen.create(), x, y);
  }

  /** {@code x} if {@code x code y}, else {@code y}: a minimum or maximum of integers. */
  default Value minMax(Condition code, Value x, Value y) {
    return apply(MinMaxNodeGen.create(code.isSigned(), code.holds(1)), x, y);
  }

  default Value and(Value x, Value y) {
    return apply(AndNodeGen.create(), x, y);
  }

  default Value and(Value x, long mask) {
    return and(x, constant(x.type(), mask));
  }

  default Value or(Value x, Value y) {
    return apply(OrNodeGen.create(), x, y);
  }

  default Value xor(Value x, Value y) {
    return apply(XorNodeGen.create(), x, y);
  }

  default Value not(Value x) {
    return xor(x, constant(x.type(), -1));
  }

  default Value shiftLeft(Value x, Value amount) {
    return amount.is(0) ? x : apply(ShiftLeftNodeGen.create(), x, amount);
  }

  default Value shiftLeft(Value x, int amount) {
    return shiftLeft(x, i32(amount));
  }

  /** Shifts zeros in. */
  default Value shiftRight(Value x, Value amount) {
    return amount.is(0) ? x : apply(ShiftRightNodeGen.create(), x, amount);
  }

  default Value shiftRight(Value x, int amount) {
    return shiftRight(x, i32(amount));
  }

  default Value shiftRightArithmetic(Value x, Value amount) {
    return amount.is(0) ? x : apply(ShiftRightArithmeticNodeGen.create(), x, amount);
  }

  default Value shiftRightArithmetic(Value x, int amount) {
    return shiftRightArithmetic(x, i32(amount));
  }

  /** All ones if {@code x} is negative, else zero. */
  default Value signMask(Value x) {
    return shiftRightArithmetic(x, x.bits() - 1);
  }

  /** The low half of {@code high:low} shifted right by the amount, modulo the width. */
  default Value funnelRight(Value high, Value low, Value amount) {
    return apply(new FunnelShiftRightNode(), high, low, amount);
  }

  /** The high half of {@code high:low} shifted left by the amount, modulo the width. */
  default Value funnelLeft(Value high, Value low, Value amount) {
    return apply(new FunnelShiftLeftNode(), high, low, amount);
  }
}
