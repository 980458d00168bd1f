package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.nodes.ExplodeLoop;

/** Takes one lane at a time through a run. */
final class ScalarLoop implements FusedLoop {
  static final FusedLoop INSTANCE = new ScalarLoop();

  @Override
  public void run(Wave wave, Step[] steps, int mode, int[][] rows, int[] uniforms, long[] masks) {
    WaveMemory memory = wave.memory;
    long left = wave.exec();
    for (int count = Long.bitCount(left); count > 0; count--) {
      int number = Long.numberOfTrailingZeros(left) & (Wave.LANES - 1);
      runSteps(
          steps, new Lane(wave, memory, mode, rows, uniforms, masks, number, new int[rows.length]));
      left &= left - 1;
    }
  }

  @ExplodeLoop
  private static void runSteps(Step[] steps, Lane lane) {
    for (Step step : steps) {
      if (step instanceof LaneStep laneStep) {
        laneStep.execute(lane);
      }
    }
  }
}
