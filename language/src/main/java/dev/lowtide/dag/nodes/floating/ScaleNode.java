package dev.lowtide.dag.nodes.floating;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;

/** {@code x * 2^n} for an i32 {@code n}, rounded once: C's {@code ldexp}. */
public abstract class ScaleNode extends BinaryNode {
  @Specialization
  long scale(long x, long exponent) {
    return encode(Math.scalb(decode(x), (int) exponent));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return floatResult(sort().scale(NEAREST_EVEN, floatInput(x), y), open);
  }

  @Override
  public boolean isWellTyped() {
    return type().isFloat() && operandsAre(type(), type().withElement(ValueType.I32));
  }

  /** A step down stops short of the denormals by the precision, so only the last product rounds. */
  @Rule(
      on = Request.EXPAND,
      name = "ldexp.expand",
      identity = "2^n is a product of three powers that are normal numbers")
  Value expand(Builder b) {
    int bias = Floats.bias(bits());
    int down = 2 - bias + Floats.fractionBits(bits());
    Value value = x();
    Value rest = y();
    for (int round = 0; round < 2; round++) {
      Value below = b.select(b.compare(Condition.SLT, rest, 1 - bias), b.i32(down), b.i32(0));
      Value part = b.select(b.compare(Condition.SGT, rest, bias), b.i32(bias), below);
      value = b.floatMultiply(value, power(b, part));
      rest = b.subtract(rest, part);
    }
    Value last =
        b.minMax(Condition.SGT, b.minMax(Condition.SLT, rest, b.i32(bias)), b.i32(1 - bias));
    return b.floatMultiply(value, power(b, last));
  }

  private Value power(Builder b, Value exponent) {
    Value field = b.zeroExtend(b.add(exponent, b.i32(Floats.bias(bits()))), type().asInteger());
    return b.bitcast(b.shiftLeft(field, Floats.fractionBits(bits())), type());
  }
}
