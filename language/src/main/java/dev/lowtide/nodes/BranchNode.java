package dev.lowtide.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.TerminatorNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;

/** Goes to the block's first successor if an i1 is true, else to its second. */
public final class BranchNode extends TerminatorNode {
  public Value condition() {
    return operand(1);
  }

  @Override
  protected int successor(VirtualFrame frame) {
    return readLong(frame, 1) != 0 ? 0 : 1;
  }

  @Override
  public boolean isWellTyped() {
    return operand(0).type() == ValueType.CHAIN && condition().type() == ValueType.I1;
  }
}
