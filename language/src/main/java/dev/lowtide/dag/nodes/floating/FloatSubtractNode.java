package dev.lowtide.dag.nodes.floating;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;

/** Float subtraction. */
public abstract class FloatSubtractNode extends BinaryNode {
  @Specialization
  long subtract(long x, long y) {
    return encode(decode(x) - decode(y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return floatResult(sort().subtract(NEAREST_EVEN, floatInput(x), floatInput(y)), open);
  }

  @Rule(on = Request.EXPAND, name = "fsub.expand", identity = "x - y = x + -y")
  Value expand(Builder b) {
    return b.floatAdd(x(), b.floatNegate(y()));
  }
}
