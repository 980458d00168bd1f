package dev.lowtide.backend.r600.lower;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import org.jspecify.annotations.Nullable;

/**
 * Writes global or private memory at an index of dwords. With a further operand, a mask of whole
 * bytes outside which the value is zero, it writes only those bytes of one dword.
 */
public final class DwordStoreNode extends MemoryNode {
  DwordStoreNode(Access access) {
    super(access);
  }

  public Value value() {
    return operand(2);
  }

  public @Nullable Value mask() {
    return operandCount() > 3 ? operand(3) : null;
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    long address = 4 * readLong(frame, 1);
    if (mask() != null) {
      long mask = readLong(frame, 3);
      long value = readLong(frame, 2);
      for (int index = 0; index < 4; index++) {
        if (((mask | value) >> (8 * index) & 0xff) != 0) {
          int shift = 8 * index;
          item.update(
              this,
              access().part(index, 1),
              address + index,
              old -> (old & ~(mask >> shift)) | value >> shift);
        }
      }
    } else if (read(frame, 2) instanceof Object[] dwords) {
      for (int index = 0; index < dwords.length; index++) {
        item.store(this, access().part(4 * index, 4), address + 4L * index, (Long) dwords[index]);
      }
    } else {
      item.store(this, access(), address, readLong(frame, 2));
    }
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
