package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import org.jspecify.annotations.Nullable;

/**
 * A run of a vector's elements. An extension of the first run is LLVM's {@code
 * *_extend_vector_inreg}.
 */
public final class ExtractSubvectorNode extends PermuteNode {
  private final int first;

  ExtractSubvectorNode(int first) {
    this.first = first;
  }

  @Override
  int sourceOperand(int lane) {
    return 0;
  }

  @Override
  int sourceLane(int lane) {
    return first + lane;
  }

  /** Where the run starts. */
  @Override
  public Integer attributes() {
    return first;
  }

  @Override
  public boolean isWellTyped() {
    ValueType whole = operand(0).type();
    return whole.isVector()
        && type() == whole.times(type().lanes())
        && first >= 0
        && first + type().lanes() <= whole.lanes();
  }

  @Rule(
      name = "subvector.of-part",
      identity = "a run that lies within one part of a vector is a run of that part")
  @Nullable Value ofPart(Builder b) {
    if (!(operand(0).node() instanceof PermuteNode whole) || !whole.isFixed()) {
      return null;
    }
    int part = whole.sourceOperand(first);
    int start = whole.sourceLane(first);
    boolean isRun = part != NO_OPERAND && whole.operand(part).type().isVector();
    for (int lane = 1; isRun && lane < type().lanes(); lane++) {
      isRun =
          whole.sourceOperand(first + lane) == part
              && whole.sourceLane(first + lane) == start + lane;
    }
    return isRun ? b.subvector(whole.operand(part), start, type().lanes()) : null;
  }
}
