package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.SteppedWave;
import dev.lowtide.emulator.engine.Convoy;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Supervisor;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.Workspace;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.tier.Routine;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs work-groups on one thread, one after another, in the same waves and LDS. */
final class Worker implements Supervisor {
  /**
   * After so many instructions a wave lets the others run, since it may be waiting for one of them.
   */
  private static final long SLICE = 1 << 14;

  private final Launch launch;
  private final Job job;
  private final Starter starter;
  private final Wave[] waves;
  private final Convoy convoy;
  private final Routine[] routines;
  private final Observer observer;
  private final Set<Site> warnedSites = Collections.newSetFromMap(new IdentityHashMap<>());
  private final @Nullable Consumer<SteppedWave> driver;
  private @Nullable WaveTurn turn;
  private long group;
  private long instructions;

  Worker(Launch launch) {
    this.launch = launch;
    job = launch.job;
    Job.Shape shape = job.shape();
    Mapping local = Mapping.allocate("local memory (LDS)", 0, shape.localBytes());
    Workspace workspace = new Workspace();
    waves = new Wave[launch.ids.waves()];
    Arrays.setAll(waves, i -> new Wave(i, shape.file(), workspace, job.memory(i, local), this));
    convoy = workspace.convoy;
    starter = new Starter(launch, waves);
    routines = new Routine[waves.length];
    observer = new Observer(job);
    driver = launch.options.driver();
  }

  long instructions() {
    return instructions;
  }

  Observer observer() {
    return observer;
  }

  /** The group that is running, or has failed. */
  long group() {
    return group;
  }

  /** Runs the groups from {@code first} up to {@code end}, as far as the launch wants them. */
  void run(long first, long end) {
    group = first;
    int next = 0;
    while (group < end && launch.wants(group)) {
      starter.start(group);
      convoy.extendTo(Math.min(end - group, starter.groupsInRow()));
      try {
        next = runGroup(next);
      } finally {
        observer.endTrace();
      }
      group += next / waves.length;
      next %= waves.length;
    }
  }

  /**
   * Runs a group's waves from one on, and returns the next to run. That is counted from this
   * group's first, since a convoy may stop anywhere.
   */
  private int runGroup(int first) {
    Routine entry = job.entry();
    for (Wave wave : waves) {
      enter(wave, entry);
      if (wave.index < first) {
        wave.state = Wave.State.ENDED;
      }
    }
    // As on the hardware, a barrier waits only for the waves that have not ended.
    int left = waves.length - first;
    boolean releases = false;
    do {
      boolean running = false;
      for (Wave wave : waves) {
        if (releases && wave.state == Wave.State.AT_BARRIER) {
          wave.state = Wave.State.RUNNING;
        }
        if (wave.state == Wave.State.RUNNING) {
          advance(wave);
          running |= wave.state == Wave.State.RUNNING;
          left -= wave.state == Wave.State.ENDED ? 1 : 0;
          int followers = convoy.followers();
          if (followers > 0) {
            convoy.setFollowers(0);
            instructions += followers * wave.steps;
            return wave.index + 1 + followers;
          }
        }
      }
      releases = !running;
    } while (left > 0 && launch.wants(group));
    return waves.length;
  }

  private void enter(Wave wave, Routine routine) {
    routines[wave.index] = routine;
    routine.enter(wave);
  }

  private void advance(Wave wave) {
    long pause = Math.min(wave.steps + SLICE, wave.limit);
    if (driver == null) {
      routines[wave.index].run(wave, pause);
    } else {
      turn = new WaveTurn(launch, wave, routines[wave.index], pause, lane -> globalId(wave, lane));
      turn.step(); // This only comes to the first instruction.
      driver.accept(turn);
    }
    if (wave.state == Wave.State.ENDED) {
      instructions += wave.steps;
      return;
    }
    if (wave.state == Wave.State.JUMPING) {
      enter(wave, job.routineAt(wave.jumpTarget));
    }
    if (wave.steps >= wave.limit) {
      throw fault(
          GpuFault.Kind.STEP_LIMIT,
          wave,
          wave.firstLane(),
          routines[wave.index].next(wave),
          "the step limit of " + wave.limit + " instructions is reached");
    }
  }

  @Override
  public GpuFault fault(GpuFault.Kind kind, Wave wave, int lane, Site site, String detail) {
    return new GpuFault(kind, detail, place(wave, lane, site));
  }

  @Override
  public void badAccess(GpuFault.Kind kind, Wave wave, int lane, Site site, String detail) {
    if (!launch.options.lenient()) {
      throw fault(kind, wave, lane, site, detail);
    }
    warn(wave, lane, site, detail);
  }

  @Override
  public void wildRegister(Wave wave, Site site, String detail) {
    if (launch.options.wildRegisters()) {
      warn(wave, wave.firstLane(), site, detail);
    } else {
      Supervisor.super.wildRegister(wave, site, detail);
    }
  }

  private void warn(Wave wave, int lane, Site site, String detail) {
    if (warnedSites.add(site)) {
      launch.warn(site, group, place(wave, lane, site).describe(detail));
    }
  }

  private long[] globalId(Wave wave, int lane) {
    LaunchGrid grid = launch.grid;
    long[] id = new long[3];
    Arrays.setAll(
        id,
        dimension ->
            Integer.toUnsignedLong(grid.offset().get(dimension))
                + (long) starter.groupId(dimension) * grid.local().get(dimension)
                + launch.ids.get(dimension, wave, lane));
    return id;
  }

  private GpuFault.Place place(Wave wave, int lane, Site site) {
    long[] id = globalId(wave, lane);
    return new GpuFault.Place(
        launch.kernel, id[0], id[1], id[2], site.byteAddress(), site.describe());
  }

  @Override
  public void observe(Wave wave, Site site) {
    if (turn != null) {
      turn.holdBefore(site);
    }
    observer.count(wave, site);
    LaunchOptions.Trace trace = launch.options.trace();
    if (trace != null && trace.wave() == group * waves.length + wave.index) {
      observer.trace(wave, site, trace.lines());
    }
  }

  @Override
  public void count(String traffic, int bytes) {
    observer.count(traffic, bytes);
  }
}
