package dev.lowtide.emulator.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Cuts a block's steps into {@link Run}s, and gives each operand its place in them. */
final class RunPlanner {
  /**
   * Graal keeps the arrays of a {@link Lane} in registers only while they have at most 128
   * elements.
   */
  private static final int MAX_OPERANDS = 112;

  private static final int[] LANE_NUMBERS = IntStream.range(0, Wave.LANES).toArray();

  private final Map<Integer, int[]> constantRows = new HashMap<>();

  /** Plans a block. {@code live} holds what is needed after it, and is used up. */
  List<Run> plan(List<Step> steps, Liveness live) {
    List<Run> runs = new ArrayList<>();
    for (List<Step> run : cut(steps).reversed()) {
      runs.add(bind(run, live));
      run.reversed().forEach(live::stepBack);
    }
    return runs.reversed();
  }

  private static List<List<Step>> cut(List<Step> steps) {
    List<List<Step>> runs = new ArrayList<>();
    OpenRun run = new OpenRun();
    for (Step step : steps) {
      if (!run.accepts(step)) {
        runs.add(run.steps);
        run = new OpenRun();
      }
      run.add(step);
    }
    runs.add(run.steps);
    return runs;
  }

  /** What the lane steps of a run have done so far. */
  private static final class OpenRun {
    final List<Step> steps = new ArrayList<>();
    private final Set<Operand> masks = new HashSet<>();
    private final Set<Operand> rows = new HashSet<>();
    private final Set<Space> touched = EnumSet.noneOf(Space.class);
    private final Set<Space> written = EnumSet.noneOf(Space.class);
    private int scalarUses;
    private boolean hasLaneSteps;

    boolean accepts(Step step) {
      if (!hasLaneSteps) {
        return true;
      }
      if (rows.size() > MAX_OPERANDS || scalarUses > MAX_OPERANDS || mentionsMask(step.inputs)) {
        return false;
      }
      return switch (step) {
        // A wave step moves ahead of the lane steps.
        case WaveStep wave -> wave.isScalar() && !wave.writesExec() && !mentionsMask(wave.outputs);
        // One lane's store must not overtake an earlier access of another lane, nor the reverse.
        case MemoryStep memory ->
            !(memory.writesMemory() ? touched : written).contains(memory.access.space);
        default -> true;
      };
    }

    private boolean mentionsMask(Operand[] operands) {
      for (Operand operand : operands) {
        if (operand.kind() == Operand.Kind.SCALAR && masks.contains(operand)) {
          return true;
        }
      }
      return false;
    }

    void add(Step step) {
      steps.add(step);
      if (step instanceof LaneStep) {
        hasLaneSteps = true;
        note(step.inputs);
        note(step.outputs);
      }
      if (step instanceof PackStep) {
        Collections.addAll(masks, step.outputs);
      }
      if (step instanceof MemoryStep memory) {
        touched.add(memory.access.space);
        if (memory.writesMemory()) {
          written.add(memory.access.space);
        }
      }
    }

    private void note(Operand[] operands) {
      for (Operand operand : operands) {
        if (operand.kind() == Operand.Kind.ROW) {
          rows.add(operand);
        } else if (operand.kind() == Operand.Kind.SCALAR) {
          scalarUses++;
        }
      }
    }
  }

  private Run bind(List<Step> steps, Liveness liveAfter) {
    Map<Operand, Step> lastWriter = new HashMap<>();
    for (Step step : steps) {
      for (Operand output : step.outputs) {
        lastWriter.put(output, step);
      }
    }
    Slots slots = new Slots();
    for (Step step : steps) {
      if (step instanceof LaneStep lane) {
        Arrays.setAll(lane.in, i -> input(lane.inputs[i], slots));
        Arrays.setAll(
            lane.out,
            i -> {
              Operand output = lane.outputs[i];
              return output.kind() == Operand.Kind.SCALAR
                  ? slots.mask(output, i == 0)
                  : slots.row(
                      output, lane.equals(lastWriter.get(output)) && liveAfter.needs(output));
            });
      }
    }
    return new Run(steps, toArray(slots.slotRows), toArray(slots.maskScalars), slots.uniformCount);
  }

  private Port input(Operand operand, Slots slots) {
    return switch (operand.kind()) {
      case CONSTANT ->
          new Port(
              operand.kind(),
              operand.value(),
              0,
              false,
              constantRows.computeIfAbsent(operand.value(), RunPlanner::filledRow));
      case LANE -> new Port(operand.kind(), 0, 0, false, LANE_NUMBERS);
      case SCALAR -> new Port(operand.kind(), operand.value(), slots.uniformCount++, false, null);
      case ROW -> slots.row(operand, !slots.byRow.containsKey(operand.value()));
    };
  }

  private static final class Slots {
    final Map<Integer, Integer> byRow = new HashMap<>();
    final List<Integer> slotRows = new ArrayList<>();
    final List<Integer> maskScalars = new ArrayList<>();
    int uniformCount;

    Port row(Operand operand, boolean touchesRow) {
      int slot = byRow.computeIfAbsent(operand.value(), _ -> slotRows.size());
      if (slot == slotRows.size()) {
        slotRows.add(-1);
      }
      if (touchesRow) {
        slotRows.set(slot, operand.value());
      }
      return new Port(operand.kind(), operand.value(), slot, touchesRow, null);
    }

    Port mask(Operand operand, boolean isLowHalf) {
      if (isLowHalf) {
        maskScalars.add(operand.value());
      }
      return new Port(operand.kind(), operand.value(), maskScalars.size() - 1, false, null);
    }
  }

  private static int[] filledRow(int value) {
    int[] row = new int[Wave.LANES];
    Arrays.fill(row, value);
    return row;
  }

  private static int[] toArray(List<Integer> numbers) {
    return numbers.stream().mapToInt(Integer::intValue).toArray();
  }
}
