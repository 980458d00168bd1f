package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.engine.Wave;

/** A trace as code. */
public abstract class Generated {
  /**
   * Takes a wave along the trace, and returns its next position. If the wave is turned away, it is
   * as it was, and the result is the complement of the number of the bet that it lost, or of the
   * count of bets if it is about to fault.
   */
  public abstract int run(Wave wave);

  /**
   * Calls each loop with no lanes. HotSpot compiles a method after some thousands of calls, and
   * these cost next to nothing.
   */
  public void rehearse() {}
}
