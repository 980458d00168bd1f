package dev.lowtide.nodes;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import java.util.List;

/**
 * Elements of two vectors laid end to end, picked by a constant mask. -1 picks an undefined one.
 */
public final class ShuffleNode extends PureNode {
  private final List<Integer> mask;

  public ShuffleNode(List<Integer> mask) {
    this.mask = List.copyOf(mask);
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    int size = operand(0).type().lanes();
    return mask.stream()
        .map(
            index ->
                index < 0
                    ? junk(type().element(), 0)
                    : ((Object[]) inputs[index / size])[index % size])
        .toArray();
  }

  @Override
  public Object attributes() {
    return mask;
  }

  @Override
  public boolean isWellTyped() {
    return operand(0).type() == operand(1).type() && type() == operand(0).type().times(mask.size());
  }

  @Rule(
      on = Request.SCALARIZE,
      name = "shuffle.scalarize",
      identity = "shuffle(v, w)[i] = (v ++ w)[mask[i]]")
  Value scalarize(Builder b) {
    int size = operand(0).type().lanes();
    return b.vector(
        mask.stream()
            .map(
                index ->
                    index < 0
                        ? b.undefined(type().element())
                        : b.element(operand(index / size), index % size))
            .toList());
  }
}
