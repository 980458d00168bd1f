package dev.lowtide.emulator.dispatch;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.memory.Mapping;
import java.util.Arrays;
import java.util.Collection;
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

  /**
   * For each wave: a renewal gives it its group ids, and a repair restores what the code has
   * overwritten, if anything.
   */
  private Restart @Nullable [] renewals;

  private Restart[] repairs = {};

  /**
   * How to set some registers of a wave again.
   *
   * @param scalars pairs of a scalar and its value, which for a group id is the dimension
   */
  @SuppressWarnings("ArrayRecordComponent") // Read for every wave.
  private record Restart(int[] scalars, int[] rows, Pattern[] patterns) {
    void setPatterns(Wave wave) {
      for (int i = 0; i < rows.length; i++) {
        wave.patterns[rows[i]] = patterns[i];
      }
    }
  }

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

  /** How many groups from the current one on differ only in X. */
  int groupsInRow() {
    return groups.x() - groupId[0];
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
      if (renewals == null) {
        startAfresh(wave, junk);
      } else {
        restart(wave, renewals[wave.index]);
      }
    }
    if (renewals == null && junk == null && number + 1 < groups.product()) {
      job.groupIds().ifPresent(this::planRestarts);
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
  private void planRestarts(Map<Expression, Integer> ids) {
    renewals = new Restart[waves.length];
    repairs = new Restart[waves.length];
    for (Wave wave : waves) {
      renewals[wave.index] = plan(wave, ids.keySet(), ids);
      repairs[wave.index] = plan(wave, job.entry().spentRegisters(), Map.of());
    }
    if (shape.localBytes() == 0 && waves[0].memory.scratch().size() == 0) {
      int counter = -1;
      int[] pairs = renewals[0].scalars;
      for (int i = 0; i < pairs.length; i += 2) {
        counter = pairs[i + 1] == 0 ? pairs[i] : counter;
      }
      waves[0].workspace.convoy.form(waves, counter);
    }
  }

  private Restart plan(
      Wave wave, Collection<Expression> registers, Map<Expression, Integer> values) {
    int[] scalars = new int[2 * registers.size()];
    int[] rows = new int[registers.size()];
    Pattern[] patterns = new Pattern[rows.length];
    int next = 0;
    int rowCount = 0;
    for (Expression register : registers) {
      int scalar = register.number();
      if (register.is(Operator.ROW)) {
        rows[rowCount] = register.number();
        patterns[rowCount++] = job.entry().shared(requireNonNull(wave.patterns[register.number()]));
        scalar = shape.file().base(register.number());
      }
      scalars[next++] = scalar;
      scalars[next++] = values.getOrDefault(register, wave.scalars[scalar]);
    }
    return new Restart(scalars, Arrays.copyOf(rows, rowCount), patterns);
  }

  private void restart(Wave wave, Restart renewal) {
    if (wave.isSpent) {
      wave.isSpent = false;
      Restart repair = repairs[wave.index];
      for (int i = 0; i < repair.scalars.length; i += 2) {
        wave.scalars[repair.scalars[i]] = repair.scalars[i + 1];
      }
      repair.setPatterns(wave);
    }
    for (int i = 0; i < renewal.scalars.length; i += 2) {
      wave.scalars[renewal.scalars[i]] = groupId[renewal.scalars[i + 1]];
    }
    renewal.setPatterns(wave);
  }
}
