package dev.lowtide.backend.r600.lower;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.term.Bits;
import java.util.Arrays;
import java.util.List;

/** Reads the four dwords of a constant by its index in a constant buffer. */
public final class ConstantFetchNode extends MemoryNode implements Effect {
  static final int BYTES = 16;

  ConstantFetchNode(dev.lowtide.dag.Space buffer) {
    super(new dev.lowtide.dag.Access(buffer, BYTES, BYTES, false));
  }

  @Override
  public void run(VirtualFrame frame, dev.lowtide.dag.WorkItem item) {
    write(frame, 0, fetch(item, BYTES * readLong(frame, 1)));
  }

  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    Bits index = inputs.getFirst();
    return List.of(item.load(access(), index.shiftLeft(index.constant(4))));
  }

  @TruffleBoundary
  private Object[] fetch(dev.lowtide.dag.WorkItem item, long start) {
    // Each dword keeps the alignment of the whole, by which a read may pass the buffer's end.
    var dword = new dev.lowtide.dag.Access(access().space(), 4, BYTES, false);
    Object[] dwords = new Object[4];
    Arrays.setAll(dwords, index -> item.load(this, dword, start + 4L * index));
    return dwords;
  }

  @Override
  public boolean isShareable() {
    return true;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
