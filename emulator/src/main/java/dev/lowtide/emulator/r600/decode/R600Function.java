package dev.lowtide.emulator.r600.decode;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.ElfFile.Symbol;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A function of an R600 object, with the resources that {@code .AMDGPU.config} gives it.
 *
 * @param stackEntries the size of the CF stack, in entries of four elements
 * @param scratchDwords the scratch memory of one work-item
 */
public record R600Function(
    Symbol symbol, int gprs, int stackEntries, long localDwords, int scratchDwords, Stage stage) {
  /** LS runs kernels and compute shaders. */
  public enum Stage {
    LS,
    PS,
    VS,
    GS
  }

  /**
   * SQ_PGM_RESOURCES of the stages LS, which runs kernels, PS, VS and GS. It opens each function's
   * settings.
   */
  private static final Map<Integer, Stage> RESOURCES =
      Map.of(0x288d4, Stage.LS, 0x28844, Stage.PS, 0x28860, Stage.VS, 0x28878, Stage.GS);

  /** A NOP that ends the program, less its barrier bit. */
  private static final long CF_END = 1L << 53;

  /** The first of the eight CF instructions that write memory or export. */
  private static final int WRITES = 0x50;

  private static final int SQ_LDS_ALLOC = 0x288e8;
  private static final int SQ_LSTMP_RING_ITEMSIZE = 0x28830;

  /** An object's kernels, in the order of their addresses. */
  public static List<R600Function> kernels(ElfFile file) {
    List<Symbol> symbols =
        file.codeSymbols(Symbol.FUNCTION).stream()
            .filter(symbol -> !symbol.name().endsWith("$local"))
            .toList();
    List<Map<Integer, Integer>> settings = file.settings(RESOURCES.keySet());
    if (settings.size() != symbols.size()) {
      throw new BadObjectException(
          "corrupt object: it has "
              + symbols.size()
              + " functions, and .AMDGPU.config describes "
              + settings.size());
    }
    List<R600Function> kernels = new ArrayList<>();
    for (int i = 0; i < symbols.size(); i++) {
      Map<Integer, Integer> registers = settings.get(i);
      int opener = RESOURCES.keySet().stream().filter(registers::containsKey).findFirst().orElse(0);
      int resources = registers.getOrDefault(opener, 0);
      if (hasProgram(file, symbols.get(i))) {
        kernels.add(
            new R600Function(
                symbols.get(i),
                resources & 0xff,
                resources >> 8 & 0xff,
                Integer.toUnsignedLong(registers.getOrDefault(SQ_LDS_ALLOC, 0)),
                registers.getOrDefault(SQ_LSTMP_RING_ITEMSIZE, 0) & 0x7fff,
                RESOURCES.getOrDefault(opener, Stage.LS)));
      }
    }
    return kernels;
  }

  public List<ControlFlow> decode(byte[] section) {
    try {
      return R600Decoder.decode(section, (int) symbol.value(), (int) symbol.size());
    } catch (BadObjectException e) {
      throw new BadObjectException("kernel " + symbol.name() + ": " + e.getMessage());
    }
  }

  /**
   * llc inlines what is not a kernel, but also writes it out unfinished: empty, or with its clauses
   * among the CF instructions. A finished program ends before its first ALU clause.
   */
  private static boolean hasProgram(ElfFile file, Symbol symbol) {
    ByteBuffer words =
        ByteBuffer.wrap(
                file.sections().get(symbol.section()).bytes(),
                (int) symbol.value(),
                (int) symbol.size())
            .order(ByteOrder.LITTLE_ENDIAN);
    long firstClause = Long.MAX_VALUE;
    for (int at = 0; at < firstClause && words.remaining() >= 8; at++) {
      long word = words.getLong();
      boolean isLastWrite = (word & CF_END) != 0 && (word >> 57 & 0x1f) == WRITES >> 3;
      if ((word & Long.MAX_VALUE) == CF_END || isLastWrite) {
        return true;
      }
      firstClause = (word >> 61 & 1) != 0 ? Math.min(firstClause, word & 0x3fffff) : firstClause;
    }
    // What has no clause is left for the decoder to judge.
    return firstClause == Long.MAX_VALUE && symbol.size() >= 8;
  }
}
