package dev.lowtide.dag;

import com.oracle.truffle.api.frame.VirtualFrame;

/** The root of a block. It takes the block's last chain, and picks the next block. */
public abstract class TerminatorNode extends DagNode {
  /** The index into the block's successors, or -1 to end the work-item. */
  protected abstract int successor(VirtualFrame frame);

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {}

  @Override
  protected final Runs runs() {
    return Runs.NEVER;
  }

  @Override
  public final boolean isShareable() {
    return false;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
