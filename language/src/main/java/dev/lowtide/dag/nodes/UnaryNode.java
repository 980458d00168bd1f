package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  protected @Nullable Bits unaryTerm(Bits x, Bits open) {
    return null;
  }

  @Override
  protected final @Nullable Bits laneTerm(List<Bits> inputs, Bits open) {
    return unaryTerm(inputs.get(0), open);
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
