package dev.lowtide.dag.nodes.memory;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.OrderNode;

/** Waits for the rest of the work-group. It is the last effect of its block. */
public final class BarrierNode extends OrderNode {
  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    item.waitAtBarrier();
  }
}
