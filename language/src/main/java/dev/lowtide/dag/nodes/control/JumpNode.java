package dev.lowtide.dag.nodes.control;

import dev.lowtide.dag.TerminatorNode;
import dev.lowtide.dag.ValueType;

/** Goes on to the block's only successor, or ends the work-item if it has none. */
public final class JumpNode extends TerminatorNode {
  @Override
  public boolean isWellTyped() {
    return operandCount() == 1 && operand(0).type() == ValueType.CHAIN;
  }
}
