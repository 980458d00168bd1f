package dev.lowtide.dag.nodes.floating;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.term.Bits;

/** Float multiplication. */
public abstract class FloatMultiplyNode extends BinaryNode {
  @Specialization
  long multiply(long x, long y) {
    return encode(decode(x) * decode(y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return floatResult(sort().multiply(NEAREST_EVEN, floatInput(x), floatInput(y)), open);
  }

  @Override
  protected boolean commutes() {
    return true;
  }
}
