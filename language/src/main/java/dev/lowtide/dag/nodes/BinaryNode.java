package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation on two operands. Truffle's DSL picks among a subclass's specializations. */
public abstract class BinaryNode extends LanewiseNode {
  protected abstract long executeNarrow(long x, long y);

  protected abstract Object executeScalar(Object x, Object y);

  @Override
  protected final Object evaluateLane(Object[] inputs) {
    return executeScalar(inputs[0], inputs[1]);
  }

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {
    if (runsNarrow()) {
      writeLong(frame, 0, executeNarrow(readLong(frame, 0), readLong(frame, 1)));
    } else {
      super.run(frame, item);
    }
  }

  protected @Nullable Bits binaryTerm(Bits x, Bits y, Bits open) {
    return null;
  }

  @Override
  protected final @Nullable Bits laneTerm(List<Bits> inputs, Bits open) {
    return binaryTerm(inputs.get(0), inputs.get(1), open);
  }

  public final Value x() {
    return operand(0);
  }

  public final Value y() {
    return operand(1);
  }

  /** Whether the operands may be exchanged. Rules can then count on a constant being second. */
  protected boolean commutes() {
    return false;
  }

  @Override
  public boolean isWellTyped() {
    return operandsAre(type(), type());
  }

  @Rule(name = "commute.constant", identity = "c op x = x op c")
  final @Nullable Value commuteConstant(Builder b) {
    return commutes() && x().isConstant() && !y().isConstant()
        ? b.make(blank(), type(), y(), x())
        : null;
  }
}
