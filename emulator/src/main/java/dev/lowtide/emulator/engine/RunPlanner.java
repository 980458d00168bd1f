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
import org.jspecify.annotations.Nullable;

/** Cuts a block's steps into {@link Run}s, and gives each operand its place in them. */
final class RunPlanner {
  /**
   * Graal keeps the arrays of a {@link Lane} in registers only while they have at most 128
   * elements.
   */
  private static final int MAX_OPERANDS = 112;

  private static final int[] LANE_NUMBERS = IntStream.range(0, Wave.LANES).toArray();

  /** How many lanes go through a run's steps together, in compiled code. */
  private enum Pace {
    LANE,
    VECTOR,
    WAVE
  }

  private final Map<Integer, int[]> constantRows = new HashMap<>();

  private final boolean usesVectors;

  RunPlanner(boolean usesVectors) {
    this.usesVectors = usesVectors;
  }

  /** Plans a block. {@code live} holds what is needed after it, and is used up. */
  List<Run> plan(List<Step> steps, Liveness live) {
    List<Run> runs = new ArrayList<>();
    for (List<Step> run : cut(steps).reversed()) {
      runs.add(bind(run, live));
      run.reversed().forEach(live::stepBack);
    }
    return runs.reversed();
  }

  /** The fastest way to take a step through the lanes. */
  private Pace paceOf(Step step) {
    return switch (step) {
      case ComputeStep compute when compute.twin != null -> Pace.VECTOR;
      case PackStep _ when usesVectors -> Pace.VECTOR;
      case MemoryStep memory when usesVectors && memory.movesDwords() -> Pace.WAVE;
      default -> Pace.LANE;
    };
  }

  private List<List<Step>> cut(List<Step> steps) {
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
  private final class OpenRun {
    final List<Step> steps = new ArrayList<>();
    private final Set<Operand> masks = new HashSet<>();
    private final Set<Operand> rows = new HashSet<>();
    private final Set<Space> touched = EnumSet.noneOf(Space.class);
    private final Set<Space> written = EnumSet.noneOf(Space.class);
    private int scalarUses;
    private @Nullable Pace pace;

    boolean accepts(Step step) {
      if (pace == null) {
        return true;
      }
      if (step instanceof LaneStep && paceOf(step) != pace) {
        return false;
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
        pace = paceOf(step);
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
    Pace pace =
        steps.stream()
            .filter(LaneStep.class::isInstance)
            .map(this::paceOf)
            .findFirst()
            .orElse(Pace.WAVE);
    FusedLoop loop =
        switch (pace) {
          case LANE -> ScalarLoop.INSTANCE;
          case VECTOR -> VectorLoop.INSTANCE;
          case WAVE -> null;
        };
    return new Run(
        steps, loop, toArray(slots.slotRows), toArray(slots.maskScalars), slots.uniformCount);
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
