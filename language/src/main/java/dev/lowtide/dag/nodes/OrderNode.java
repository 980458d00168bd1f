package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;

/** A node whose only result is a chain, and which every target takes as it is. */
public abstract class OrderNode extends DagNode {
  @Override
  public void run(VirtualFrame frame, WorkItem item) {}

  @Override
  public final boolean isWellTyped() {
    return type() == ValueType.CHAIN
        && operands().stream().allMatch(x -> x.type() == ValueType.CHAIN);
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
