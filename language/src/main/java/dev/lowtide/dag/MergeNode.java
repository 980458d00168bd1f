package dev.lowtide.dag;

import com.oracle.truffle.api.frame.VirtualFrame;

/** A phi: takes the operand that belongs to the predecessor from which its block was entered. */
public abstract class MergeNode extends DagNode {
  /** A block's phis act at once, so each first copies its input to the slot after its own. */
  final void stage(VirtualFrame frame, int predecessor) {
    if (type().isNarrow()) {
      frame.setLong(result().slot + 1, readLong(frame, predecessor));
    } else {
      frame.setObject(result().slot + 1, read(frame, predecessor));
    }
  }

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {
    frame.copy(result().slot + 1, result().slot);
  }

  @Override
  public final boolean isShareable() {
    return false;
  }
}
