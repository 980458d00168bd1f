package dev.lowtide.backend.r600.lower;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.memory.MemoryNode;

/** Reads a dword of private memory by its index, which is a register's or a scratch element's. */
public final class DwordLoadNode extends MemoryNode {
  DwordLoadNode(Access access) {
    super(access);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    writeLong(frame, 0, item.load(this, access(), 4 * readLong(frame, 1)));
  }

  @Override
  public boolean isShareable() {
    return !access().isVolatile();
  }

  @Override
  public boolean isDivergenceSource() {
    return true;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
