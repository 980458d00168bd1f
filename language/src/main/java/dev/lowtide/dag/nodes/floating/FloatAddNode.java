package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.BinaryNode;

/** Float addition. */
public abstract class FloatAddNode extends BinaryNode {
  @Specialization
  long add(long x, long y) {
    return encode(decode(x) + decode(y));
  }

  @Override
  protected boolean commutes() {
    return true;
  }
}
