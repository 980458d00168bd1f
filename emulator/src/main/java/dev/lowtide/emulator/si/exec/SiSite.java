package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.disasm.InstructionText;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import dev.lowtide.emulator.si.isa.ExportOpcode;
import dev.lowtide.emulator.si.isa.LocalOpcode;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import java.util.List;

/** An SI instruction, as messages name it. */
record SiSite(Instruction instruction) implements Site {
  @Override
  public String describe() {
    return "0x%04x: %s".formatted(instruction.offset(), InstructionText.of(instruction));
  }

  @Override
  public int byteAddress() {
    return instruction.offset();
  }

  @Override
  public List<String> mnemonics() {
    return List.of(instruction.opcode().mnemonic());
  }

  @Override
  public boolean usesLanes() {
    return instruction.opcode() instanceof VectorOpcode
        || instruction.opcode() instanceof BufferOpcode
        || instruction.opcode() instanceof LocalOpcode
        || instruction.opcode() instanceof ExportOpcode;
  }
}
