package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.SteppedWave;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.tier.Routine;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.IntFunction;

/** Runs observed code from one report of an instruction to the next. */
final class WaveTurn implements SteppedWave {
  private final Launch launch;
  private final Wave wave;
  private final Routine routine;
  private final long pause;
  private final IntFunction<long[]> ids;
  private int address;

  WaveTurn(Launch launch, Wave wave, Routine routine, long pause, IntFunction<long[]> ids) {
    this.launch = launch;
    this.wave = wave;
    this.routine = routine;
    this.pause = pause;
    this.ids = ids;
  }

  /** A routine looks at the wave's state after each report, and returns unless that is running. */
  void holdBefore(Site site) {
    address = site.start();
    wave.state = Wave.State.HELD;
  }

  @Override
  public void step() {
    wave.state = Wave.State.RUNNING;
    routine.run(wave, pause);
  }

  @Override
  public long[] globalId(int lane) {
    return ids.apply(lane);
  }

  @Override
  public int lanes() {
    return Long.bitCount(launch.ids.lanes(wave));
  }

  @Override
  public boolean isRunning() {
    return wave.state == Wave.State.HELD;
  }

  @Override
  public boolean hasEnded() {
    return wave.state == Wave.State.ENDED;
  }

  @Override
  public int address() {
    return address;
  }

  @Override
  public long exec() {
    return wave.exec();
  }

  @Override
  public SequencedMap<String, int[]> registers() {
    SequencedMap<String, int[]> registers = new LinkedHashMap<>();
    RegisterFile file = launch.job.shape().file();
    for (int row = 0; row < file.rows(); row++) {
      int[] lanes = Observer.row(wave, row);
      launch.job.name(Expression.row(row)).ifPresent(name -> registers.put(name, lanes));
    }
    for (int scalar = 0; scalar < file.scalars(); scalar++) {
      int[] value = {wave.scalars[scalar]};
      launch.job.name(Expression.scalar(scalar)).ifPresent(name -> registers.put(name, value));
    }
    return registers;
  }

  @Override
  public MemorySegment localMemory() {
    return wave.memory.local().memory().asReadOnly();
  }
}
