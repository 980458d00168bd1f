package dev.lowtide.emulator.r600.disasm;

import dev.lowtide.emulator.Listing;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.ElfFile.Relocation;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.R600Function;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes each kernel of an object: its CF program, then its clauses in the order of their
 * addresses.
 */
public final class R600Disassembler {
  private final StringBuilder out = new StringBuilder();
  private final Map<List<Long>, Relocation> relocations = new HashMap<>();

  /** Where the instructions of the kernel that is being written start in the text. */
  private final Map<Integer, Integer> offsets = new HashMap<>();

  private R600Disassembler(ElfFile file) {
    file.relocations()
        .forEach(
            entry ->
                relocations.put(List.of((long) entry.section(), (long) entry.offset()), entry));
  }

  /**
   * Addresses count from the start of a kernel, so the listing has only those of {@code wanted}.
   */
  public static Listing disassemble(ElfFile file, String wanted) {
    Map<Integer, Integer> offsets = Map.of();
    R600Disassembler disassembler = new R600Disassembler(file);
    for (R600Function kernel : R600Function.kernels(file)) {
      disassembler.kernel(
          kernel, kernel.decode(file.sections().get(kernel.symbol().section()).bytes()));
      if (kernel.symbol().name().equals(wanted)) {
        offsets = Map.copyOf(disassembler.offsets);
      }
    }
    return Listing.of(disassembler.out, offsets);
  }

  private void kernel(R600Function kernel, List<ControlFlow> program) {
    out.append(kernel.symbol().name()).append(":\n");
    line(
        "; %d GPRs, %d stack entries; bytes of LDS %d, of scratch %d"
            .formatted(
                kernel.gprs(),
                kernel.stackEntries(),
                4 * kernel.localDwords(),
                4 * kernel.scratchDwords()));
    Map<Integer, Runnable> clauses = new TreeMap<>();
    offsets.clear();
    int word = 0;
    for (ControlFlow instruction : program) {
      mark(word++);
      line(R600Text.of(instruction));
      if (instruction instanceof ControlFlow.Alu alu) {
        clauses.put(alu.address(), () -> aluClause(kernel, alu));
      } else if (instruction instanceof ControlFlow.Flow flow
          && flow.opcode().startsFetchClause()) {
        clauses.put(flow.address(), () -> fetchClause(flow));
      }
    }
    clauses.values().forEach(Runnable::run);
  }

  private void fetchClause(ControlFlow.Flow clause) {
    line("Fetch clause starting at " + clause.address() + ":");
    for (int i = 0; i < clause.fetches().size(); i++) {
      mark(clause.address() + 2 * i);
      line("  " + R600Text.of(clause.fetches().get(i)));
    }
  }

  private void aluClause(R600Function kernel, ControlFlow.Alu clause) {
    line("ALU clause starting at " + clause.address() + ":");
    for (AluGroup group : clause.groups()) {
      mark(group.address());
      group.instructions().forEach(instruction -> line("  " + R600Text.of(instruction)));
      for (int i = 0; i < group.literals().size(); i += 2) {
        line(literal(kernel, group, i) + ", " + literal(kernel, group, i + 1));
      }
    }
  }

  private String literal(R600Function kernel, AluGroup group, int index) {
    long offset =
        kernel.symbol().value() + 8L * (group.address() + group.instructions().size()) + 4L * index;
    Relocation relocation = relocations.get(List.of((long) kernel.symbol().section(), offset));
    if (relocation == null) {
      return R600Text.literal(group.literals().get(index));
    }
    return "@"
        + relocation.symbol().name()
        + (relocation.addend() == 0 ? "" : "%+d".formatted(relocation.addend()));
  }

  private void mark(int word) {
    offsets.put(Long.BYTES * word, out.length());
  }

  private void line(String text) {
    out.append('\t').append(text).append('\n');
  }
}
