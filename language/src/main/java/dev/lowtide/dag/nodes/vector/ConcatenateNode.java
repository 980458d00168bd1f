package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.ValueType;

/** Two vectors of one type, laid end to end. */
public final class ConcatenateNode extends PermuteNode {
  @Override
  int sourceOperand(int lane) {
    return lane / operand(0).type().lanes();
  }

  @Override
  int sourceLane(int lane) {
    return lane % operand(0).type().lanes();
  }

  @Override
  public boolean isWellTyped() {
    ValueType half = operand(0).type();
    return half.isVector() && operandsAre(half, half) && type() == half.times(2 * half.lanes());
  }
}
