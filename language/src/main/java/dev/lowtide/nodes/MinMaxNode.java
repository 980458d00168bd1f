package dev.lowtide.nodes;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import java.math.BigInteger;

/** The lesser or the greater of two integers. */
public abstract class MinMaxNode extends IntegerBinaryNode {
  private final Condition code;

  MinMaxNode(boolean signed, boolean greater) {
    Condition less = signed ? Condition.SLT : Condition.ULT;
    code = greater ? less.swapped() : less;
  }

  @Specialization
  long narrow(long x, long y) {
    return code.holds(
            code.isSigned() ? Long.compare(signed(x), signed(y)) : Long.compareUnsigned(x, y))
        ? x
        : y;
  }

  @Specialization
  Object wide(BigInteger x, BigInteger y) {
    return code.holds(number(code.isSigned(), x).compareTo(number(code.isSigned(), y))) ? x : y;
  }

  /** The strict comparison that picks the first operand. */
  @Override
  public Condition attributes() {
    return code;
  }

  @Override
  protected Extension extension() {
    return Extension.of(code.isSigned());
  }

  @Override
  protected boolean commutes() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int result, int depth) {
    return x().knownBits(depth).either(y().knownBits(depth));
  }

  @Override
  protected int signBits(int result, int depth) {
    return Math.min(x().signBits(depth), y().signBits(depth));
  }

  @Rule(on = Request.EXPAND, name = "min-max.expand", identity = "min(x, y) = x < y ? x : y")
  Value expand(Builder b) {
    return b.select(b.compare(code, x(), y()), x(), y());
  }
}
