package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Value;

/** A vector with the operand in every element. */
public final class SplatNode extends PermuteNode {
  @Override
  int sourceOperand(int lane) {
    return 0;
  }

  @Override
  int sourceLane(int lane) {
    return 0;
  }

  @Override
  public boolean isWellTyped() {
    return type().isVector() && operandsAre(type().element());
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  @Override
  protected Value splat() {
    return operand(0);
  }
}
