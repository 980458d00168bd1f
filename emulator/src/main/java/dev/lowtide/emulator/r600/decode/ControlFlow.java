package dev.lowtide.emulator.r600.decode;

import dev.lowtide.emulator.r600.isa.ClauseOpcode;
import dev.lowtide.emulator.r600.isa.FlowOpcode;
import dev.lowtide.emulator.r600.isa.RatOpcode;
import java.util.List;

/**
 * A CF instruction, with the clause that it starts. Addresses count 64-bit words from the
 * function's start.
 */
public sealed interface ControlFlow {
  /** Whether the wave ends after this instruction. */
  boolean endsProgram();

  /**
   * A window on a constant buffer.
   *
   * @param mode how many lines of 16 constants it locks: 0, 1 or 2; 3 adds the loop index
   * @param line the first of them
   */
  record Kcache(int bank, int mode, int line) {}

  /** {@code count} is the clause's length in words, less one. */
  record Alu(
      ClauseOpcode opcode,
      int address,
      Kcache kcache0,
      Kcache kcache1,
      int count,
      boolean alternateConstants,
      boolean wholeQuadMode,
      boolean barrier,
      List<AluGroup> groups)
      implements ControlFlow {
    @Override
    public boolean endsProgram() {
      return false;
    }
  }

  /** {@code count} is the number of fetches, less one. */
  record Flow(
      FlowOpcode opcode,
      int address,
      int jumpTableSelector,
      int popCount,
      int constant,
      int condition,
      int count,
      boolean validPixelMode,
      boolean endsProgram,
      boolean wholeQuadMode,
      boolean barrier,
      List<Fetch> fetches)
      implements ControlFlow {}

  /**
   * The fields that all writes to memory have.
   *
   * @param type bit 0: an index is added to the address; bit 1: the write is acknowledged
   * @param elementSize in dwords, less one
   * @param burstCount the number of consecutive registers, less one
   */
  record Export(
      int type,
      int gpr,
      boolean isRelative,
      int indexGpr,
      int elementSize,
      int arraySize,
      int componentMask,
      int burstCount,
      boolean validPixelMode,
      boolean endsProgram,
      boolean mark,
      boolean barrier) {
    public boolean isIndexed() {
      return (type & 1) != 0;
    }

    /** Whether {@code WAIT_ACK} waits for this write. */
    public boolean isAcknowledged() {
      return (type & 2) != 0 && mark;
    }
  }

  /** {@code MEM_RAT}, or {@code MEM_RAT_CACHELESS}. */
  record Rat(
      RatOpcode opcode, boolean returns, boolean isCacheless, int id, int indexMode, Export export)
      implements ControlFlow {
    @Override
    public boolean endsProgram() {
      return export.endsProgram;
    }
  }

  /**
   * {@code EXPORT}, or {@code EXPORT_DONE} for the last of its type.
   *
   * @param selectors for each component, a channel from 0 to 3, or 4 for zero, 5 for one, 7 for
   *     none
   */
  record Output(int arrayBase, List<Integer> selectors, boolean isDone, Export export)
      implements ControlFlow {
    @Override
    public boolean endsProgram() {
      return export.endsProgram;
    }

    /** The name of where a register of the burst goes. */
    public String target(int register) {
      return List.of("pixel", "pos", "param", "reserved").get(export.type) + (arrayBase + register);
    }
  }

  /** {@code MEM_SCRATCH}. */
  record Scratch(int arrayBase, Export export) implements ControlFlow {
    @Override
    public boolean endsProgram() {
      return export.endsProgram;
    }
  }
}
