package dev.lowtide.dag;

import com.oracle.truffle.api.frame.VirtualFrame;

/** A phi: takes the operand that belongs to the predecessor from which its block was entered. */
public abstract class MergeNode extends DagNode {
  /** The operand that belongs to one of its block's predecessors. */
  public final Value inputFrom(Block predecessor) {
    return operand(block().predecessors().indexOf(predecessor));
  }

  /** A block's phis act at once, so each first copies its input to the slot after its own. */
  public final void stage(VirtualFrame frame, int predecessor) {
    if (runsNarrow()) {
      frame.setLongStatic(result().slot + 1, readLong(frame, predecessor));
    } else {
      frame.setObjectStatic(result().slot + 1, read(frame, predecessor));
    }
  }

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {
    if (runsNarrow()) {
      writeLong(frame, 0, frame.getLongStatic(result().slot + 1));
    } else {
      frame.copyObjectStatic(result().slot + 1, result().slot);
    }
  }

  @Override
  public final boolean isShareable() {
    return false;
  }
}
