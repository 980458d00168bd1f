package dev.lowtide.dag.nodes.control;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.term.Bits;
import java.util.List;

/** A comparison and the choice that it makes, in one node: LLVM's {@code select_cc}. */
public final class SelectConditionNode extends LanewiseNode {
  private final Condition code;

  SelectConditionNode(Condition code) {
    this.code = code;
  }

  public Condition code() {
    return code;
  }

  public Value x() {
    return operand(0);
  }

  public Value y() {
    return operand(1);
  }

  public Value ifTrue() {
    return operand(2);
  }

  public Value ifFalse() {
    return operand(3);
  }

  @Override
  protected Object evaluateLane(Object[] inputs) {
    return SetConditionNode.holds(code, x(), (Long) inputs[0], (Long) inputs[1])
        ? inputs[2]
        : inputs[3];
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    return SetConditionNode.holds(code, x(), inputs.get(0), inputs.get(1))
        .choose(inputs.get(2), inputs.get(3));
  }

  @Override
  public Object attributes() {
    return code;
  }

  @Override
  public boolean isWellTyped() {
    return x().type().isNarrow()
        && code.isFloat() == x().type().isFloat()
        && operandsAre(x().type(), x().type(), type(), type());
  }

  /** The condition code decides first, then the result's type. */
  @Override
  public Action action(ActionTable table) {
    Action forCode = table.condition(code, x().type());
    return forCode == Action.LEGAL ? super.action(table) : forCode;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return ifTrue().knownBits(lane, depth).either(ifFalse().knownBits(lane, depth));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.min(ifTrue().signBits(lane, depth), ifFalse().signBits(lane, depth));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand < 2 ? -1L : demanded;
  }
}
