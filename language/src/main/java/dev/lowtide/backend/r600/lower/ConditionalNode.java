package dev.lowtide.backend.r600.lower;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.term.Bits;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code CND*} instruction: the second operand if the first compares so with zero, else the
 * third.
 */
public final class ConditionalNode extends LanewiseNode {
  /** The comparisons that the hardware has. */
  static final Set<Condition> CODES =
      Set.of(
          Condition.EQ,
          Condition.SGT,
          Condition.SGE,
          Condition.FOEQ,
          Condition.FOGT,
          Condition.FOGE);

  private final Condition code;

  public ConditionalNode(Condition code) {
    this.code = code;
  }

  @Override
  protected Object evaluateLane(Object[] inputs) {
    return SetConditionNode.holds(code, operand(0), (Long) inputs[0], 0) ? inputs[1] : inputs[2];
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    Bits x = inputs.get(0);
    return SetConditionNode.holds(code, operand(0), x, x.constant(0))
        .choose(inputs.get(1), inputs.get(2));
  }

  @Override
  public Condition attributes() {
    return code;
  }

  @Override
  public boolean isWellTyped() {
    return CODES.contains(code)
        && code.isFloat() == operand(0).type().isFloat()
        && operandsAre(operand(0).type(), type(), type());
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return operand(1).knownBits(lane, depth).either(operand(2).knownBits(lane, depth));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.min(operand(1).signBits(lane, depth), operand(2).signBits(lane, depth));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 0 ? -1L : demanded;
  }

  @Rule(
      name = "r600.cnd-decided",
      identity = "with a constant to test, or equal arms, there is no choice")
  @Nullable Value decided(Builder b) {
    if (operand(0).isConstant()) {
      return operand(SetConditionNode.holds(code, operand(0), operand(0).longValue(), 0) ? 1 : 2);
    }
    return operand(1) == operand(2) ? operand(1) : null;
  }
}
