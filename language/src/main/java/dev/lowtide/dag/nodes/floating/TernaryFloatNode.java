package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.LanewiseNode;

/** An operation on three floats of its result's type. */
public abstract class TernaryFloatNode extends LanewiseNode {
  protected abstract long executeNarrow(long x, long y, long z);

  @Override
  protected final Object evaluateLane(Object[] inputs) {
    return executeNarrow((Long) inputs[0], (Long) inputs[1], (Long) inputs[2]);
  }

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {
    if (runsNarrow()) {
      writeLong(
          frame, 0, executeNarrow(readLong(frame, 0), readLong(frame, 1), readLong(frame, 2)));
    } else {
      super.run(frame, item);
    }
  }

  @Override
  public final boolean isWellTyped() {
    return type().isFloat() && operandsAre(type(), type(), type());
  }

  @Override
  protected final boolean widensExactly() {
    return false;
  }
}
