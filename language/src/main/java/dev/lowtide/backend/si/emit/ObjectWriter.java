package dev.lowtide.backend.si.emit;

import dev.lowtide.backend.common.AssemblyText;
import dev.lowtide.backend.common.ElfWriter;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.base.Gpu;
import java.util.List;

/** Writes finished kernels as an ELF object. */
public final class ObjectWriter {
  private static final int S_NOP = 0xbf800000;
  private static final int R_AMDGPU_ABS32_LO = 1;
  private static final int R_AMDGPU_ABS32_HI = 2;

  private ObjectWriter() {}

  public static byte[] write(List<FinishedKernel> kernels) {
    ElfWriter elf = new ElfWriter(Gpu.SI);
    for (FinishedKernel kernel : kernels) {
      kernel.configuration().forEach(dword -> elf.appendDword(ElfWriter.Section.CONFIG, dword));
      elf.align(ElfWriter.Section.TEXT, S_NOP);
      int start = elf.size(ElfWriter.Section.TEXT);
      CodeHeader header = kernel.header();
      if (header != null) {
        elf.append(ElfWriter.Section.TEXT, header.bytes());
      }
      writeCode(kernel, elf);
      elf.define(
          kernel.name(),
          header != null ? ElfWriter.Kind.KERNEL : ElfWriter.Kind.FUNCTION,
          ElfWriter.Section.TEXT,
          start);
      if (!kernel.constants().isEmpty()) {
        elf.appendTables(
            ElfWriter.Section.CONSTANTS,
            AssemblyText.constantsOf(kernel.name()),
            kernel.constants());
      }
    }
    FinishedKernel.variablesOf(kernels)
        .ifPresent(
            block -> elf.appendTables(ElfWriter.Section.VARIABLES, AssemblyText.VARIABLES, block));
    return elf.toBytes();
  }

  private static void writeCode(FinishedKernel kernel, ElfWriter elf) {
    int address = 0;
    for (Listing.Item item : kernel.listing().items()) {
      if (item instanceof Listing.Line line) {
        MachineInstruction instruction = line.instruction();
        address += instruction.dwords();
        MachineBlock target = Listing.target(instruction);
        for (int dword :
            Encoder.encode(
                instruction, target == null ? 0 : kernel.listing().address(target) - address)) {
          elf.appendDword(ElfWriter.Section.TEXT, dword);
        }
        for (Operand source : instruction.sources()) {
          if (source instanceof Operand.TableAddress table) {
            elf.relocate(
                elf.size(ElfWriter.Section.TEXT) - 4,
                table.high() ? R_AMDGPU_ABS32_HI : R_AMDGPU_ABS32_LO,
                table.symbol(kernel.name()));
          }
        }
      }
    }
  }
}
