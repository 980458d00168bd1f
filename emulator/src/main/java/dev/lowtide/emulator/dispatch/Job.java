package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveMemory;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.tier.Routine;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** One launch of a kernel, as its ISA's ABI has it. */
public interface Job {
  /**
   * The size of a wave and its group.
   *
   * @param localBytes the size of a work-group's LDS
   * @param unsetScalars how many of the first scalars a wave finds unset; the ISA sets the others
   *     before they are read
   * @param unsetRows the same for rows
   */
  record Shape(RegisterFile file, int localBytes, int unsetScalars, int unsetRows) {}

  Shape shape();

  /** The memory for a new wave, with scratch of its own. */
  WaveMemory memory(int wave, Mapping local);

  /** Gives a wave the registers that the ABI promises, its exec mask aside. */
  void start(Wave wave, LaunchGrid.Xyz group, LocalIds ids);

  /**
   * The registers that get a group id, each with its dimension. Absent if waves of different groups
   * differ in more than that as they start.
   */
  Optional<Map<Expression, Integer>> groupIds();

  /** See {@link dev.lowtide.emulator.LaunchResult#hazards}. */
  Collection<String> hazards();

  Routine entry();

  /** The code that a wave jumps to. */
  Routine routineAt(long address);

  /** A register's name in a trace, or nothing if it is only the emulator's. */
  Optional<String> name(Expression register);
}
