package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.common.AssemblyText;
import dev.lowtide.backend.common.ElfWriter;
import dev.lowtide.base.Gpu;
import java.util.List;

/**
 * Writes programs as an ELF object, with each one's constant tables after its code. Mesa applies no
 * relocation and takes every global symbol for a kernel. So an address in the tables is written as
 * its offset in the text, and their symbol is local.
 */
public final class ProgramWriter {

  private ProgramWriter() {}

  public static byte[] write(List<KernelWords> programs) {
    ElfWriter elf = new ElfWriter(Gpu.R600);
    ElfWriter.Section text = ElfWriter.Section.TEXT;
    for (KernelWords program : programs) {
      program.configuration().forEach(dword -> elf.appendDword(ElfWriter.Section.CONFIG, dword));
      elf.align(text, 0);
      int start = elf.size(text);
      int tables = program.tablesFrom(start);
      for (Word word : program.words()) {
        for (long bits : WordEncoder.encode(placed(word, tables, elf))) {
          elf.appendDword(text, (int) bits);
          elf.appendDword(text, (int) (bits >> 32));
        }
      }
      elf.define(program.name(), ElfWriter.Kind.FUNCTION, text, start);
      if (!program.constants().isEmpty()) {
        elf.appendLocalTables(AssemblyText.constantsOf(program.name()), program.constants());
      }
    }
    return elf.toBytes();
  }

  /** Fills in the offset of the tables, where the next word has a literal for their address. */
  private static Word placed(Word word, int tables, ElfWriter elf) {
    if (!(word instanceof Word.Literals(Integer first, Integer second))
        || (first != null && second != null)) {
      return word;
    }
    int at = elf.size(ElfWriter.Section.TEXT) + (first == null ? 0 : 4);
    elf.relocate(at, ElfWriter.R_AMDGPU_ABS32, ElfWriter.TEXT_SYMBOL);
    return first == null ? new Word.Literals(tables, second) : new Word.Literals(first, tables);
  }
}
