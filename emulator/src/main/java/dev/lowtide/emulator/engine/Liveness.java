package dev.lowtide.emulator.engine;

import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The registers whose values are still needed at a point, worked out backwards. A lane step
 * overwrites only the active lanes of a row, so what the active and the inactive lanes need is kept
 * apart until the exec mask changes.
 */
final class Liveness {
  private final int scalarCount;
  private final int rowCount;
  private final BitSet scalars = new BitSet();
  private final BitSet activeRows = new BitSet();
  private final BitSet inactiveRows = new BitSet();

  /** Nothing is needed but the exec mask, which every lane step reads. */
  Liveness(int scalarCount, int rowCount) {
    this.scalarCount = scalarCount;
    this.rowCount = rowCount;
    scalars.set(Wave.EXEC, Wave.EXEC + 2);
  }

  boolean needs(Operand operand) {
    return (operand.kind() == Operand.Kind.ROW ? activeRows : scalars).get(operand.value());
  }

  int[] rows() {
    return IntStream.range(0, rowCount)
        .filter(row -> activeRows.get(row) || inactiveRows.get(row))
        .toArray();
  }

  void needEverything() {
    scalars.set(0, scalarCount);
    activeRows.set(0, rowCount);
    inactiveRows.set(0, rowCount);
  }

  void need(Operand operand) {
    if (operand.kind() == Operand.Kind.ROW) {
      activeRows.set(operand.value());
    } else if (operand.kind() == Operand.Kind.SCALAR) {
      scalars.set(operand.value());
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

  private int size() {
    return scalars.cardinality() + activeRows.cardinality() + inactiveRows.cardinality();
  }

  /** Whether a step that comes just before this point can be dropped. */
  boolean isDead(Step step) {
    for (Operand output : step.outputs) {
      if (needs(output)) {
        return false;
      }
    }
    return step.isPure();
  }

  /** Moves the point to before the step. */
  void stepBack(Step step) {
    if (isDead(step)) {
      return;
    }
    boolean isLaneStep = step instanceof LaneStep;
    for (Operand output : step.outputs) {
      if (output.kind() == Operand.Kind.SCALAR) {
        scalars.clear(output.value());
      } else if (isLaneStep || output.value() >= rowCount) {
        activeRows.clear(output.value());
      }
    }
    if (step.writesExec()) {
      scalars.set(Wave.EXEC, Wave.EXEC + 2);
      activeRows.or(inactiveRows);
      inactiveRows.or(activeRows);
    }
    for (Operand input : step.inputs) {
      need(input);
      if (!isLaneStep && input.kind() == Operand.Kind.ROW) {
        inactiveRows.set(input.value());
      }
    }
    if (step instanceof WaveStep wave && wave.reach == WaveStep.Reach.EVERYTHING) {
      needEverything();
    }
    inactiveRows.clear(rowCount, rowCount + Wave.TEMPORARIES);
  }
}
