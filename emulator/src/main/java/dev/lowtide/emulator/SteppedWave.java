package dev.lowtide.emulator;

import java.lang.foreign.MemorySegment;
import java.util.SequencedMap;

/**
 * One turn of a wave, as a debugger sees it. The turn ends at a barrier, or when others are due.
 */
public interface SteppedWave {
  /** The three global ids of a lane's work-item. */
  long[] globalId(int lane);

  /** How many lanes have a work-item. */
  int lanes();

  /** Whether there is an instruction for {@link #step} to run in this turn. */
  boolean isRunning();

  boolean hasEnded();

  /** That instruction's address, as in a {@link Listing}. */
  int address();

  /**
   * Runs one instruction; on R600 a whole ALU group.
   *
   * @throws GpuFault if it is at fault
   */
  void step();

  /** The mask of active lanes. */
  long exec();

  /** A copy of each register by its name: one value, or one for each of the 64 lanes. */
  SequencedMap<String, int[]> registers();

  MemorySegment localMemory();
}
