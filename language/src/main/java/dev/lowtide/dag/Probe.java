package dev.lowtide.dag;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Reports some values each time that a snapshot has run their block. */
public final class Probe extends DagNode {
  /**
   * What to report.
   *
   * @param values of the graph that is copied, all visible from the block
   * @param listener gets the work-item, and each value's bits with element 0 lowest
   */
  public record Watch(
      Block block, List<Value> values, BiConsumer<WorkItem, List<BigInteger>> listener) {}

  private final Watch watch;

  Probe(Watch watch) {
    this.watch = watch;
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    report(readAll(frame), item);
  }

  @TruffleBoundary
  private void report(Object[] inputs, WorkItem item) {
    List<BigInteger> bits = new ArrayList<>();
    for (int index = 0; index < operandCount(); index++) {
      bits.add(Scalars.pack(inputs[index], operand(index).type()));
    }
    watch.listener().accept(item, bits);
  }

  @Override
  public boolean isWellTyped() {
    return true;
  }
}
