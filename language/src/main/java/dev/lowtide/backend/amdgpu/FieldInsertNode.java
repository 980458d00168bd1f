package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.term.Bits;
import java.util.List;

/** The bits of the second operand where a mask is set, and those of the third elsewhere. */
public final class FieldInsertNode extends LanewiseNode {
  @Override
  protected Object evaluateLane(Object[] inputs) {
    long mask = (Long) inputs[0];
    return (mask & (Long) inputs[1]) | (~mask & (Long) inputs[2]);
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    return inputs.get(0).and(inputs.get(1)).or(inputs.get(0).not().and(inputs.get(2)));
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.I32 && operandsAre(type(), type(), type());
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    KnownBits mask = operand(0).knownBits(lane, depth);
    return mask.and(operand(1).knownBits(lane, depth))
        .or(mask.not().and(operand(2).knownBits(lane, depth)));
  }

  @Override
  protected int signBits(int lane, int depth) {
    int least = Math.min(operand(1).signBits(lane, depth), operand(2).signBits(lane, depth));
    return least == 1 ? 1 : Math.min(least, operand(0).signBits(lane, depth));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    if (operand == 0 || !operand(0).isConstant()) {
      return demanded;
    }
    return demanded & (operand == 1 ? operand(0).longValue() : ~operand(0).longValue());
  }
}
