package dev.lowtide.emulator.r600.disasm;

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

  private R600Disassembler(ElfFile file) {
    file.relocations()
        .forEach(
            entry ->
                relocations.put(List.of((long) entry.section(), (long) entry.offset()), entry));
  }

  public static String disassemble(ElfFile file) {
    R600Disassembler disassembler = new R600Disassembler(file);
    for (R600Function kernel : R600Function.kernels(file)) {
      disassembler.kernel(
          kernel, kernel.decode(file.sections().get(kernel.symbol().section()).bytes()));
    }
    return disassembler.out.toString();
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
    for (ControlFlow instruction : program) {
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
    clause.fetches().forEach(fetch -> line("  " + R600Text.of(fetch)));
  }

  private void aluClause(R600Function kernel, ControlFlow.Alu clause) {
    line("ALU clause starting at " + clause.address() + ":");
    for (AluGroup group : clause.groups()) {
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

  private void line(String text) {
    out.append('\t').append(text).append('\n');
  }
}
