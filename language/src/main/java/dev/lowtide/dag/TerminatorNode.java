package dev.lowtide.dag;

import com.oracle.truffle.api.frame.VirtualFrame;

/** The root of a block. It takes the block's last chain, and picks the next block. */
public abstract class TerminatorNode extends DagNode {
  /** Which way a block with two successors goes. */
  public boolean takesFirstSuccessor(VirtualFrame frame) {
    return true;
  }

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {}

  @Override
  public final Runs runs() {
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
