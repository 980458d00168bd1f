package dev.lowtide.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An operation with one result that depends on its operands alone. */
public abstract class PureNode extends DagNode {
  /** The result for these operands, in the forms that {@link Scalars} describes. */
  protected abstract Object evaluate(Object[] inputs);

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    Object[] inputs = new Object[operandCount()];
    for (int index = 0; index < inputs.length; index++) {
      inputs[index] = read(frame, index);
    }
    write(frame, 0, evaluate(inputs));
  }

  /** Whether this only puts legal parts into an illegal type, and goes once its users are legal. */
  public boolean isGlue() {
    return false;
  }

  protected final boolean operandsAre(ValueType... types) {
    boolean same = operandCount() == types.length;
    for (int index = 0; same && index < types.length; index++) {
      same = operand(index).type() == types[index];
    }
    return same;
  }

  @Rule(name = "constant.fold", identity = "an operation on constants is its result")
  final @Nullable Value fold(Builder b) {
    if (type().isVector() || operandCount() == 0) {
      return null;
    }
    for (int index = 0; index < operandCount(); index++) {
      if (!operand(index).isConstant()) {
        return null;
      }
    }
    Object[] inputs = new Object[operandCount()];
    Arrays.setAll(inputs, index -> Scalars.of(operand(index).unsigned(), operand(index).type()));
    return b.constant(type(), Scalars.unsigned(evaluate(inputs)));
  }
}
