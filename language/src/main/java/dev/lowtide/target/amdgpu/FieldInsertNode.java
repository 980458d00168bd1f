package dev.lowtide.target.amdgpu;

import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.ValueType;
import dev.lowtide.nodes.LanewiseNode;

/** The bits of the second operand where a mask is set, and those of the third elsewhere. */
public final class FieldInsertNode extends LanewiseNode {
  @Override
  protected Object evaluateLane(Object[] inputs) {
    long mask = (Long) inputs[0];
    return (mask & (Long) inputs[1]) | (~mask & (Long) inputs[2]);
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.I32 && operandsAre(type(), type(), type());
  }

  @Override
  protected KnownBits knownBits(int result, int depth) {
    KnownBits mask = operand(0).knownBits(depth);
    return mask.and(operand(1).knownBits(depth)).or(mask.not().and(operand(2).knownBits(depth)));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded;
  }
}
