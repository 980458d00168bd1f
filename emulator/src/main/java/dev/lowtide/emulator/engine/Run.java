package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Steps that may be fused: doing the wave steps first, and then all lane steps for one lane after
 * another, gives the same result as doing each step for the whole wave in turn. {@link RunPlanner}
 * sees to that.
 */
final class Run extends Node {
  private static final int NO_MODE_SEEN = -1;
  private static final int SEVERAL_MODES = -2;

  @Children private final Step[] steps;

  /**
   * Absent if nothing is fused: the run has only wave steps, and accesses that work best on whole
   * rows.
   */
  private final @Nullable FusedLoop loop;

  /** The row behind each slot, or -1 if the slot's value lives and dies within the run. */
  @CompilationFinal(dimensions = 1)
  private final int[] slotRows;

  /** The scalar pair that each mask goes to. */
  @CompilationFinal(dimensions = 1)
  private final int[] maskScalars;

  private final int uniformCount;

  /** Most runs only ever see one float mode, which compiled code can then treat as a constant. */
  @CompilationFinal private int usualMode = NO_MODE_SEEN;

  Run(
      List<Step> steps,
      @Nullable FusedLoop loop,
      int[] slotRows,
      int[] maskScalars,
      int uniformCount) {
    this.steps = steps.toArray(new Step[0]);
    this.slotRows = slotRows;
    this.maskScalars = maskScalars;
    this.uniformCount = uniformCount;
    this.loop = loop;
  }

  int weight() {
    return Stream.of(steps).mapToInt(Step::weight).sum();
  }

  void interpret(Wave wave) {
    for (Step step : steps) {
      step.execute(wave);
    }
    mode(wave);
  }

  void fuse(Wave wave) {
    if (loop == null) {
      runInTurn(wave);
      return;
    }
    int[] uniforms = new int[uniformCount];
    runWaveSteps(wave, uniforms);
    long[] masks = new long[maskScalars.length];
    loop.run(wave, steps, mode(wave), rows(wave), uniforms, masks);
    storeMasks(wave, masks);
  }

  @ExplodeLoop
  private void runInTurn(Wave wave) {
    for (Step step : steps) {
      if (step instanceof MemoryStep memory) {
        memory.execute(wave, true);
      } else {
        step.execute(wave);
      }
    }
  }

  private int mode(Wave wave) {
    int usual = usualMode;
    if (usual == SEVERAL_MODES) {
      return wave.mode;
    }
    if (wave.mode == usual) {
      return usual;
    }
    CompilerDirectives.transferToInterpreterAndInvalidate();
    usualMode = usual == NO_MODE_SEEN ? wave.mode : SEVERAL_MODES;
    return wave.mode;
  }

  @ExplodeLoop
  private void runWaveSteps(Wave wave, int[] uniforms) {
    for (Step step : steps) {
      if (step instanceof LaneStep laneStep) {
        for (Port port : laneStep.in) {
          if (port.kind() == Operand.Kind.SCALAR) {
            uniforms[port.slot()] = wave.scalars[port.value()];
          }
        }
      } else {
        step.execute(wave);
      }
    }
  }

  @ExplodeLoop
  private int[][] rows(Wave wave) {
    int[][] rows = new int[slotRows.length][];
    for (int slot = 0; slot < slotRows.length; slot++) {
      if (slotRows[slot] >= 0) {
        rows[slot] = wave.rows[slotRows[slot]];
        // Knowing the length, the compiler drops the bounds checks from the loop.
        if (rows[slot].length != Wave.LANES) {
          throw CompilerDirectives.shouldNotReachHere();
        }
      }
    }
    return rows;
  }

  @ExplodeLoop
  private void storeMasks(Wave wave, long[] masks) {
    for (int i = 0; i < maskScalars.length; i++) {
      wave.setPair(maskScalars[i], masks[i]);
    }
  }
}
