package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.WorkItem;

/** An operation on one operand. Truffle's DSL picks among a subclass's specializations. */
public abstract class UnaryNode extends LanewiseNode {
  protected abstract long executeNarrow(long x);

  protected abstract Object executeScalar(Object x);

  @Override
  protected final Object evaluateLane(Object[] inputs) {
    return executeScalar(inputs[0]);
  }

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {
    if (runsNarrow()) {
      writeLong(frame, 0, executeNarrow(readLong(frame, 0)));
    } else {
      super.run(frame, item);
    }
  }

  public final Value x() {
    return operand(0);
  }

  /** Whether the result fits a {@code long}. */
  @Idempotent
  protected final boolean isNarrow() {
    return bits() <= Long.SIZE;
  }

  @Override
  public boolean isWellTyped() {
    return operandsAre(type());
  }
}
