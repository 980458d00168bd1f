package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Elements of two vectors laid end to end, picked by a constant mask. -1 picks an undefined one.
 */
public final class ShuffleNode extends PermuteNode {
  private final List<Integer> mask;

  public ShuffleNode(List<Integer> mask) {
    this.mask = List.copyOf(mask);
  }

  @Override
  int sourceOperand(int lane) {
    return mask.get(lane) < 0 ? NO_OPERAND : mask.get(lane) / operand(0).type().lanes();
  }

  @Override
  int sourceLane(int lane) {
    return mask.get(lane) % operand(0).type().lanes();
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
      name = "shuffle.run",
      identity = "a mask that counts up picks a run of one vector, or the whole of both")
  @Nullable Value ofRun(Builder b) {
    int last = mask.size() - 1;
    for (int lane = 0; lane <= last; lane++) {
      if (mask.get(lane) < 0 || mask.get(lane) != mask.getFirst() + lane) {
        return null;
      }
    }
    if (mask.size() == 2 * operand(0).type().lanes()) {
      return b.concatenate(operand(0), operand(1));
    }
    return sourceOperand(0) == sourceOperand(last)
        ? b.subvector(operand(sourceOperand(0)), sourceLane(0), mask.size())
        : null;
  }

  @Rule(
      on = Request.COMBINE_ELEMENTS,
      name = "elements.shuffle-mask",
      identity = "an element that is not demanded, or is undefined, need not be picked")
  @Nullable Value dropElements(Builder b) {
    long demanded = result().demandedElements();
    List<Integer> thinned = new ArrayList<>(mask);
    for (int lane = 0; lane < mask.size(); lane++) {
      if ((demanded >> lane & 1) == 0 || result().isUndefined(lane, 0)) {
        thinned.set(lane, -1);
      }
    }
    return thinned.equals(mask)
        ? null
        : b.make(new ShuffleNode(thinned), type(), operand(0), operand(1));
  }
}
