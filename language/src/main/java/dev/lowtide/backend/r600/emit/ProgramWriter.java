package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.common.AssemblyText;
import dev.lowtide.backend.common.ElfWriter;
import dev.lowtide.base.Gpu;
import java.util.List;

/** Writes programs as an ELF object, with each one's constant tables after its code. */
public final class ProgramWriter {

  private ProgramWriter() {}

  public static byte[] write(List<KernelWords> programs) {
    ElfWriter elf = new ElfWriter(Gpu.R600);
    ElfWriter.Section text = ElfWriter.Section.TEXT;
    for (KernelWords program : programs) {
      program.configuration().forEach(dword -> elf.appendDword(ElfWriter.Section.CONFIG, dword));
      elf.align(text, 0);
      int start = elf.size(text);
      String tables = AssemblyText.constantsOf(program.name());
      for (Word word : program.words()) {
        if (word instanceof Word.Literals literals
            && (literals.first() == null || literals.second() == null)) {
          elf.relocate(
              elf.size(text) + (literals.first() == null ? 0 : 4),
              ElfWriter.R_AMDGPU_ABS32,
              tables);
        }
        for (long bits : WordEncoder.encode(word)) {
          elf.appendDword(text, (int) bits);
          elf.appendDword(text, (int) (bits >> 32));
        }
      }
      elf.define(program.name(), ElfWriter.Kind.FUNCTION, text, start);
      if (!program.constants().isEmpty()) {
        elf.appendTables(text, tables, program.constants());
      }
    }
    return elf.toBytes();
  }
}
