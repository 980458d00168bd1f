package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;

/** Float subtraction. */
public abstract class FloatSubtractNode extends BinaryNode {
  @Specialization
  long subtract(long x, long y) {
    return encode(decode(x) - decode(y));
  }

  @Rule(on = Request.EXPAND, name = "fsub.expand", identity = "x - y = x + -y")
  Value expand(Builder b) {
    return b.floatAdd(x(), b.floatNegate(y()));
  }
}
