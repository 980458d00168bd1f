package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Masks;
import dev.lowtide.emulator.expression.Operator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The registers whose values are still needed at a point, worked out backwards. A micro-op
 * overwrites only the active lanes of a row, so what the active and the inactive lanes need is kept
 * apart until the exec mask changes.
 */
public final class Liveness {
  private final RegisterFile file;
  private final BitSet scalars = new BitSet();
  private final BitSet activeRows = new BitSet();
  private final BitSet inactiveRows = new BitSet();

  /** Nothing is needed but the exec mask, which says what the lanes do and whom a fault blames. */
  Liveness(RegisterFile file) {
    this.file = file;
    need(Wave.EXEC, false);
  }

  /** Whether a scalar, or any lane of a row, is needed. */
  public boolean needs(Expression register) {
    return needsActive(register) || (register.is(Operator.ROW) && needsInactive(register));
  }

  public boolean needsActive(Expression register) {
    return (register.is(Operator.ROW) ? activeRows : scalars).get(register.number());
  }

  public boolean needsInactive(Expression row) {
    return inactiveRows.get(row.number());
  }

  private void need(Expression value, boolean inAllLanes) {
    if (value.is(Operator.ROW)) {
      activeRows.set(value.number());
      if (inAllLanes) {
        inactiveRows.set(value.number());
      }
    } else if (value.is(Operator.SCALAR)) {
      scalars.set(value.number());
    }
    for (int i = 0; i < value.operands().size(); i++) {
      need(value.operand(i), inAllLanes);
    }
  }

  /** Adds what another point needs, and says whether that was news. */
  boolean include(Liveness other) {
    int before = size();
    scalars.or(other.scalars);
    activeRows.or(other.activeRows);
    inactiveRows.or(other.inactiveRows);
    return size() != before;
  }

  Liveness copy() {
    Liveness copy = new Liveness(file);
    copy.include(this);
    return copy;
  }

  private int size() {
    return scalars.cardinality() + activeRows.cardinality() + inactiveRows.cardinality();
  }

  /** Moves the point to before a micro-op, and returns that without the results nobody needs. */
  MicroOp stepBack(MicroOp whole) {
    MicroOp op = trim(whole);
    boolean isAction = op instanceof MicroOp.Action;
    boolean writesExec = false;
    for (Expression output : op.outputs()) {
      if (output.is(Operator.SCALAR)) {
        scalars.clear(output.number());
        writesExec |= Wave.EXEC.operands().contains(output);
      } else if (!isAction || output.number() >= file.rows()) {
        activeRows.clear(output.number());
      }
    }
    if (writesExec) {
      need(Wave.EXEC, false);
      activeRows.or(inactiveRows);
      if (!narrowsExec(op)) {
        inactiveRows.or(activeRows);
      }
    }
    for (Expression input : op.inputs()) {
      need(input, isAction);
    }
    if (op.picksRegisters()) {
      scalars.set(0, file.scalars());
      activeRows.set(0, file.rows());
      inactiveRows.set(0, file.rows());
    }
    inactiveRows.clear(file.rows(), file.allRows());
    return op;
  }

  /** Whether a micro-op that writes the exec mask can only switch lanes off. */
  private static boolean narrowsExec(MicroOp op) {
    int low = op.outputs().indexOf(Wave.EXEC.low());
    int high = op.outputs().indexOf(Wave.EXEC.high());
    return op instanceof MicroOp.Assign
        && Math.min(low, high) >= 0
        && Masks.isWithin(Expression.join(op.inputs().get(low), op.inputs().get(high)), Wave.EXEC);
  }

  private MicroOp trim(MicroOp op) {
    List<Expression> outputs = new ArrayList<>();
    for (Expression output : op.outputs()) {
      if (needsActive(output)) {
        outputs.add(output);
      }
    }
    if (op instanceof MicroOp.Assign && outputs.size() < op.outputs().size()) {
      List<Expression> inputs = new ArrayList<>();
      for (Expression output : outputs) {
        inputs.add(op.inputs().get(op.outputs().indexOf(output)));
      }
      return new MicroOp.Assign(outputs, inputs);
    }
    return op instanceof MicroOp.Atomic atomic && outputs.isEmpty()
        ? new MicroOp.Atomic(
            atomic.access(), atomic.address(), atomic.operation(), atomic.data(), outputs)
        : op;
  }
}
