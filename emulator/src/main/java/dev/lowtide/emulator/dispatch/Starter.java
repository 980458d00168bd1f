package dev.lowtide.emulator.dispatch;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.memory.Mapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Gives one thread's waves and LDS what they hold as a work-group starts. What the hardware leaves
 * unset gets zeros or junk, so that no group sees what the one before left behind.
 *
 * <p>A short kernel has a great many waves. So after the first group, only the registers that the
 * code has used up are set again.
 */
final class Starter {
  private final Launch launch;
  private final Job job;
  private final Job.Shape shape;
  private final Wave[] waves;
  private final LaunchGrid.Xyz groups;
  private final int[] groupId = new int[3];
  private long group = -2;
  private Restart @Nullable [] restarts;

  /**
   * How to start one wave again.
   *
   * @param scalars triples of a scalar, its value, and the dimension of the group id that it gets
   *     instead, or 3
   */
  @SuppressWarnings("ArrayRecordComponent") // Read for every wave.
  private record Restart(int[] scalars, int[] rows, Pattern[] patterns) {}

  Starter(Launch launch, Wave[] waves) {
    this.launch = launch;
    this.waves = waves;
    job = launch.job;
    shape = job.shape();
    groups = launch.grid.groups();
  }

  int groupId(int dimension) {
    return groupId[dimension];
  }

  void start(long number) {
    if (number != group + 1 || ++groupId[0] == groups.x()) {
      groupId[0] = (int) (number % groups.x());
      groupId[1] = (int) (number / groups.x() % groups.y());
      groupId[2] = (int) (number / groups.x() / groups.y());
    }
    group = number;
    long seed = launch.options.junkSeed();
    SplittableRandom junk = seed == 0 ? null : new SplittableRandom(seed * 31 + number);
    fill(waves[0].memory.local(), junk);
    for (Wave wave : waves) {
      fill(wave.memory.scratch(), junk);
      wave.steps = 0;
      if (restarts == null) {
        startAfresh(wave, junk);
      } else {
        restart(wave, restarts[wave.index]);
      }
    }
    if (restarts == null && junk == null && number + 1 < groups.product()) {
      restarts = job.groupIds().map(this::planRestarts).orElse(null);
    }
  }

  private static void fill(Mapping memory, @Nullable SplittableRandom junk) {
    if (memory.size() == 0) {
      return;
    }
    byte[] array = requireNonNull(memory.array());
    if (junk == null) {
      Arrays.fill(array, memory.origin(), memory.origin() + memory.size(), (byte) 0);
    } else {
      junk.nextBytes(array);
    }
  }

  private void startAfresh(Wave wave, @Nullable SplittableRandom junk) {
    for (int i = 0; i < shape.unsetScalars(); i++) {
      wave.scalars[i] = junk == null ? 0 : junk.nextInt();
    }
    for (int row = 0; row < shape.file().rows(); row++) {
      wave.fill(row, 0, Pattern.UNIFORM);
      for (int lane = 0; junk != null && row < shape.unsetRows() && lane < Wave.LANES; lane++) {
        wave.write(row, lane, junk.nextInt());
      }
    }
    wave.limit = launch.options.maxSteps();
    wave.scalars[Mode.BITS.number()] = Mode.of(launch.options.bias());
    wave.scalars[Wave.LOCAL_BYTES.number()] = shape.localBytes();
    wave.setExec(launch.ids.lanes(wave));
    job.start(wave, new LaunchGrid.Xyz(groupId[0], groupId[1], groupId[2]), launch.ids);
  }

  /** Takes note of waves that have just started afresh. All their rows follow patterns. */
  private Restart[] planRestarts(Map<Expression, Integer> ids) {
    List<Expression> registers = new ArrayList<>(job.entry().spentRegisters());
    registers.addAll(ids.keySet());
    Restart[] plans = new Restart[waves.length];
    Arrays.setAll(plans, wave -> planRestart(waves[wave], registers, ids));
    return plans;
  }

  private Restart planRestart(Wave wave, List<Expression> registers, Map<Expression, Integer> ids) {
    int[] scalars = new int[3 * registers.size()];
    int[] rows = new int[registers.size()];
    Pattern[] patterns = new Pattern[rows.length];
    int rowCount = 0;
    for (int i = 0; i < registers.size(); i++) {
      int number = registers.get(i).number();
      boolean isRow = registers.get(i).is(Operator.ROW);
      scalars[3 * i] = isRow ? shape.file().base(number) : number;
      scalars[3 * i + 1] = wave.scalars[scalars[3 * i]];
      scalars[3 * i + 2] = ids.getOrDefault(registers.get(i), 3);
      if (isRow) {
        rows[rowCount] = number;
        patterns[rowCount++] = job.entry().shared(requireNonNull(wave.patterns[number]));
      }
    }
    return new Restart(scalars, Arrays.copyOf(rows, rowCount), patterns);
  }

  private void restart(Wave wave, Restart plan) {
    int[] scalars = plan.scalars;
    for (int i = 0; i < scalars.length; i += 3) {
      wave.scalars[scalars[i]] = scalars[i + 2] < 3 ? groupId[scalars[i + 2]] : scalars[i + 1];
    }
    for (int i = 0; i < plan.rows.length; i++) {
      wave.patterns[plan.rows[i]] = plan.patterns[i];
    }
  }
}
