package dev.lowtide.backend.amdgpu;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.floating.FloatTerms;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import java.util.List;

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

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    FloatSort sort = FloatSort.SINGLE;
    Bits sum = sort.constant(-0.0);
    for (int lane = 3; lane >= 0; lane--) {
      Bits x = sort.flush(inputs.get(lane));
      Bits y = sort.flush(inputs.get(4 + lane));
      Bits product =
          sort.isZero(x)
              .or(sort.isZero(y))
              .choose(x.constant(0), sort.flush(sort.multiply(NEAREST_EVEN, x, y)));
      sum = sort.flush(sort.add(NEAREST_EVEN, product, sum));
    }
    return FloatTerms.withAnyNan(sum, open);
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
