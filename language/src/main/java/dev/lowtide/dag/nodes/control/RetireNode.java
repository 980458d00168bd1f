package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.WorkItem;

/** At the end of a shader, withholds the lanes whose dword is zero from the next stage. */
public final class RetireNode extends OutputNode {
  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    if (readLong(frame, 1) == 0) {
      item.asShader().retire();
    }
  }
}
