package dev.lowtide.emulator.r600.decode;

import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.r600.isa.LdsOpcode;
import java.util.List;

/** One slot of an ALU group. */
public sealed interface AluInstruction {
  /**
   * The fields that every encoding has.
   *
   * @param sources all that the encoding holds, used or not
   * @param predicateSelect 0: always; 2: where the predicate is false; 3: where it is true
   * @param channel the destination's, which also picks the vector slot
   */
  record Common(
      List<AluSource> sources,
      int indexMode,
      int predicateSelect,
      boolean isLast,
      int bankSwizzle,
      int channel) {}

  Common common();

  String mnemonic();

  List<AluSource> usedSources();

  /**
   * An instruction with three sources always writes, and lacks the fields from {@code
   * updatesExecMask} on.
   */
  record Arithmetic(
      AluOpcode opcode,
      Common common,
      int gpr,
      boolean isRelative,
      boolean clamps,
      boolean writes,
      boolean updatesExecMask,
      boolean updatesPredicate,
      int outputModifier)
      implements AluInstruction {
    @Override
    public String mnemonic() {
      return opcode.mnemonic();
    }

    @Override
    public List<AluSource> usedSources() {
      return common.sources.subList(0, opcode.formula.arity());
    }
  }

  /** The six bits of {@code offset} are scattered over the places of other encodings' modifiers. */
  record Lds(LdsOpcode opcode, Common common, int offset) implements AluInstruction {
    @Override
    public String mnemonic() {
      return opcode.name();
    }

    @Override
    public List<AluSource> usedSources() {
      return common.sources.subList(0, opcode.arity());
    }
  }
}
