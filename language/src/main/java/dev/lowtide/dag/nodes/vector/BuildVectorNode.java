package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import org.jspecify.annotations.Nullable;

/** A vector of the operands. Of an illegal type, this is glue. */
public final class BuildVectorNode extends PermuteNode {
  @Override
  int sourceOperand(int lane) {
    return lane;
  }

  @Override
  int sourceLane(int lane) {
    return 0;
  }

  @Override
  protected boolean evaluatesInline() {
    return true;
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    return inputs;
  }

  @Override
  public boolean isWellTyped() {
    ValueType element = type().element();
    boolean fits = type().lanes() == operandCount();
    for (int lane = 0; fits && lane < operandCount(); lane++) {
      fits = operand(lane).type() == element;
    }
    return fits;
  }

  @Override
  public boolean isGlue() {
    return true;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  public boolean isConstant() {
    for (int lane = 0; lane < operandCount(); lane++) {
      if (!operand(lane).isConstant()) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected @Nullable Value splat() {
    for (int lane = 1; lane < operandCount(); lane++) {
      if (operand(lane) != operand(0)) {
        return null;
      }
    }
    return operand(0);
  }

  /** Constants stay: they cost nothing, and a splat of one says more. */
  @Rule(
      on = Request.COMBINE_ELEMENTS,
      name = "elements.build-vector",
      identity = "an element that is not demanded may be undefined")
  @Nullable Value dropElements(Builder b) {
    long demanded = result().demandedElements();
    return demanded == type().elementMask()
        ? null
        : b.vector(
            operandCount(),
            lane ->
                (demanded >> lane & 1) != 0 || operand(lane).isConstant()
                    ? operand(lane)
                    : b.undefined(type().element()));
  }
}
