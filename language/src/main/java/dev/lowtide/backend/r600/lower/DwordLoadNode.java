package dev.lowtide.backend.r600.lower;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.term.Bits;
import java.util.List;

/** Reads a dword of private memory by its index, which is a register's or a scratch element's. */
public final class DwordLoadNode extends MemoryNode implements Effect {
  DwordLoadNode(Access access) {
    super(access);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    writeLong(frame, 0, item.load(this, access(), 4 * readLong(frame, 1)));
  }

  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    Bits index = inputs.getFirst();
    return List.of(item.load(access(), index.shiftLeft(index.constant(2))));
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
