package dev.lowtide.backend.r600.lower;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes global or private memory at an index of dwords. With a further operand, a mask of whole
 * bytes outside which the value is zero, it writes only those bytes of one dword.
 */
public final class DwordStoreNode extends MemoryNode implements Effect {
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
  protected int partBytes() {
    return Integer.BYTES;
  }

  @Override
  @ExplodeLoop
  public void run(VirtualFrame frame, WorkItem item) {
    long address = 4 * readLong(frame, 1);
    if (mask() != null) {
      storeMasked(item, address, readLong(frame, 2), readLong(frame, 3));
    } else if (operand(2).type().isVector()) {
      Object[] dwords = (Object[]) read(frame, 2);
      for (int index = 0; index < partCount(); index++) {
        item.store(this, part(index), address + 4L * index, (Long) dwords[index]);
      }
    } else {
      item.store(this, access(), address, readLong(frame, 2));
    }
  }

  @TruffleBoundary
  private void storeMasked(WorkItem item, long address, long value, long mask) {
    for (int index = 0; index < 4; index++) {
      int shift = 8 * index;
      if (((mask | value) >> shift & 0xff) != 0) {
        item.update(
            this,
            access().part(index, 1),
            address + index,
            old -> (old & ~(mask >> shift)) | value >> shift);
      }
    }
  }

  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    Bits address = inputs.getFirst().shiftLeft(Bits.of(2, 2));
    if (mask() == null) {
      item.store(access(), address, inputs.get(1));
      return List.of();
    }
    for (int index = 0; index < 4; index++) {
      Bits value = inputs.get(1).element(index, Byte.SIZE);
      Bits mask = inputs.get(2).element(index, Byte.SIZE);
      item.update(
          access().part(index, 1),
          address.add(address.constant(index)),
          mask.or(value).is(0).not(),
          old -> old.and(mask.not()).or(value));
    }
    return List.of();
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
