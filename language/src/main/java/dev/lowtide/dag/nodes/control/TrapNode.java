package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.base.KernelFault;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.OrderNode;

/** Ends the launch with a fault. */
public final class TrapNode extends OrderNode {
  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    throw item.fault(KernelFault.Kind.TRAP, this, "traps");
  }
}
