package dev.lowtide.dag.nodes.vector;

/** A vector with a run of its elements replaced by those of a second one. */
public final class InsertSubvectorNode extends PermuteNode {
  private final int first;

  InsertSubvectorNode(int first) {
    this.first = first;
  }

  @Override
  int sourceOperand(int lane) {
    return lane >= first && lane < first + operand(1).type().lanes() ? 1 : 0;
  }

  @Override
  int sourceLane(int lane) {
    return sourceOperand(lane) == 1 ? lane - first : lane;
  }

  /** Where the run starts. */
  @Override
  public Integer attributes() {
    return first;
  }

  @Override
  public boolean isWellTyped() {
    int count = operand(1).type().lanes();
    return type().isVector()
        && operandsAre(type(), type().times(count))
        && first >= 0
        && first + count <= type().lanes();
  }
}
