package dev.lowtide.dag.nodes.control;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import java.util.List;
import java.util.stream.Stream;

/**
 * Hands dwords to something outside the work-item. Its operands are a chain, and then those dwords.
 */
public abstract class OutputNode extends DagNode {
  public final Value chain() {
    return operand(0);
  }

  public final List<Value> dwords() {
    return operands().subList(1, operandCount());
  }

  @Override
  public final boolean isShareable() {
    return false;
  }

  @Override
  public final boolean isWellTyped() {
    return type() == ValueType.CHAIN
        && chain().type() == ValueType.CHAIN
        && dwords().stream().allMatch(dword -> dword.type() == ValueType.I32);
  }

  @Override
  public final Action action(ActionTable table) {
    return Action.LEGAL;
  }

  /** Gives a blank node its operands, and returns its chain. */
  public final Value on(Builder b, Value chain, List<Value> dwords) {
    return b.make(
            this,
            List.of(ValueType.CHAIN),
            Stream.concat(Stream.of(chain), dwords.stream()).toList())
        .result();
  }
}
