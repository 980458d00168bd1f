package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.util.List;

/** A vector with the element at an i32 index replaced. An index past the end gives junk. */
public final class InsertElementNode extends PermuteNode {
  @Override
  boolean isFixed() {
    return operand(2).isConstant() && operand(2).longValue() < type().lanes();
  }

  @Override
  int sourceOperand(int lane) {
    return operand(2).longValue() == lane ? 1 : 0;
  }

  @Override
  int sourceLane(int lane) {
    return operand(2).longValue() == lane ? 0 : lane;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 2 ? -1L : demanded;
  }

  @Override
  public Action action(ActionTable table) {
    return isFixed() ? Action.LEGAL : Action.EXPAND;
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    long index = (Long) inputs[2];
    if (index >= type().lanes()) {
      return junk(type(), index);
    }
    Object[] lanes = ((Object[]) inputs[0]).clone();
    lanes[(int) index] = inputs[1];
    return lanes;
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    Bits index = inputs.get(2);
    Bits changed =
        Bits.join(
            type().lanes(),
            lane -> index.is(lane).choose(inputs.get(1), inputs.get(0).element(lane, bits())));
    return index.isBelow(type().lanes()).choose(changed, open);
  }

  @Override
  public boolean isWellTyped() {
    return type().isVector() && operandsAre(type(), type().element(), ValueType.I32);
  }

  @Rule(
      on = Request.SCALARIZE,
      name = "insert.scalarize",
      identity = "insert(v, x, i)[k] = i == k ? x : v[k]")
  Value scalarize(Builder b) {
    Value index = operand(2);
    return b.vector(
        type().lanes(),
        lane -> {
          Value old = b.element(operand(0), lane);
          if (index.isConstant()) {
            return index.is(lane) ? operand(1) : old;
          }
          return b.select(b.compare(Condition.EQ, index, lane), operand(1), old);
        });
  }
}
