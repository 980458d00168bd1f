package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.BinaryNode;

/** Float multiplication. */
public abstract class FloatMultiplyNode extends BinaryNode {
  @Specialization
  long multiply(long x, long y) {
    return encode(decode(x) * decode(y));
  }

  @Override
  protected boolean commutes() {
    return true;
  }
}
