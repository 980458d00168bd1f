package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Routine;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveMemory;
import dev.lowtide.emulator.memory.Region;
import java.util.Optional;

/** One launch of a kernel, as its ISA's ABI has it. */
public interface Job {
  /**
   * The size of a wave and its group.
   *
   * @param scalars how many scalars a wave has
   * @param rows how many rows a wave has
   * @param localBytes the size of a work-group's LDS
   * @param unsetScalars how many of the first scalars a wave finds unset; the ISA sets the others
   *     before they are read
   * @param unsetRows the same for rows
   */
  record Shape(int scalars, int rows, int localBytes, int unsetScalars, int unsetRows) {}

  Shape shape();

  /** The memory for a new wave, with scratch of its own. */
  WaveMemory memory(int wave, Region local);

  /** Gives a wave the registers that the ABI promises, its exec mask aside. */
  void start(Wave wave, LaunchGrid.Xyz group, LocalIds ids);

  Routine entry();

  /** The code that a wave jumps to. */
  Routine routineAt(long address);

  /** A register's name in a trace, or nothing if it is only the emulator's. */
  Optional<String> name(Operand register);
}
