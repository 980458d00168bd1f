package dev.lowtide.nodes;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;

/** A vector of the operands. Of an illegal type, this is glue. */
public final class BuildVectorNode extends PureNode {
  @Override
  protected Object evaluate(Object[] inputs) {
    return inputs;
  }

  @Override
  public boolean isWellTyped() {
    return type().lanes() == operandCount()
        && operands().stream().allMatch(x -> x.type() == type().element());
  }

  @Override
  public boolean isGlue() {
    return true;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
