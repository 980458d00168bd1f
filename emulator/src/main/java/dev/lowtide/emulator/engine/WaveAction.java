package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.expression.Expression;
import java.util.function.Function;

/**
 * Work on a wave as a whole, for the rare instruction that no other micro-op describes. A proof can
 * follow those that are records.
 */
@FunctionalInterface
public interface WaveAction {
  void run(Wave wave);

  /** Gives a scalar what a row holds in the first active lane, or in lane 0 if none is active. */
  record FirstLaneRead(Expression row, Expression scalar) implements WaveAction {
    @Override
    public void run(Wave wave) {
      wave.scalars[scalar.number()] = wave.read(row.number(), wave.firstLane());
    }
  }

  /** Gives a scalar what a row holds in one lane, active or not. */
  record LaneRead(Expression row, Expression lane, Expression scalar) implements WaveAction {
    @Override
    public void run(Wave wave) {
      wave.scalars[scalar.number()] = wave.read(row.number(), (int) wave.evaluate(lane));
    }
  }

  /** Puts a uniform value into one lane of a row, active or not. */
  record LaneWrite(Expression row, Expression lane, Expression value) implements WaveAction {
    @Override
    public void run(Wave wave) {
      wave.write(row.number(), (int) wave.evaluate(lane), (int) wave.evaluate(value));
    }
  }

  /** Says where the wave goes on after its block. */
  record Jump(Expression address) implements WaveAction {
    @Override
    public void run(Wave wave) {
      wave.jumpTarget = wave.evaluate(address);
    }
  }

  /** Ends the launch. */
  record Stop(String reason, Function<Wave, RuntimeException> cause) implements WaveAction {
    @Override
    public void run(Wave wave) {
      throw cause.apply(wave);
    }
  }
}
