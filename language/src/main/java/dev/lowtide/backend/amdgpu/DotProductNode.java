package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;

/**
 * R600's {@code DOT4}, of the first four operands and the last four. A product with zero is zero
 * whatever the other factor is. The sum starts with the last product, and each step rounds and
 * flushes.
 */
public final class DotProductNode extends PureNode {
  @Override
  protected Object evaluate(Object[] inputs) {
    float sum = -0f;
    for (int lane = 3; lane >= 0; lane--) {
      float x = real(inputs[lane]);
      float y = real(inputs[4 + lane]);
      sum = flushed((x == 0 || y == 0 ? 0 : flushed(x * y)) + sum);
    }
    return Integer.toUnsignedLong(Float.floatToIntBits(sum));
  }

  private static float real(Object bits) {
    return flushed(Float.intBitsToFloat(((Long) bits).intValue()));
  }

  private static float flushed(float x) {
    return Math.abs(x) < Float.MIN_NORMAL ? Math.copySign(0, x) : x;
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.F32
        && operandCount() == 8
        && operands().stream().allMatch(x -> x.type() == ValueType.F32);
  }
}
