package dev.lowtide.emulator.elf;

import dev.lowtide.emulator.Isa;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The parts of a relocatable ELF object that a loader needs, checked against the file's size. */
public record ElfFile(
    Isa isa, List<Section> sections, List<Symbol> symbols, List<Relocation> relocations) {
  /** A section. {@code index} is its place in {@link ElfFile#sections}. */
  @SuppressWarnings("ArrayRecordComponent") // Sections are large, and nobody writes to them.
  public record Section(int index, String name, long flags, long alignment, byte[] bytes) {
    public boolean isWritable() {
      return (flags & 1) != 0;
    }

    public boolean isLoaded() {
      return (flags & 2) != 0;
    }

    public boolean isCode() {
      return isLoaded() && (flags & 4) != 0;
    }
  }

  /** A symbol. It is undefined when {@code section} is no index of a section, or is 0. */
  public record Symbol(String name, int type, boolean isLocal, int section, long value, long size) {
    public static final int FUNCTION = 2;
    public static final int SECTION = 3;
    public static final int KERNEL = 10;
    static final int ABSOLUTE = 0xfff1;

    /** The section of a variable in the LDS, whose value is its alignment. */
    static final int LOCAL_MEMORY = 0xff00;
  }

  /** A place in a loaded section that depends on a symbol's address. */
  public record Relocation(
      int section, int offset, RelocationType type, Symbol symbol, long addend) {}

  /** Parses an object, or throws {@link BadObjectException}. */
  public static ElfFile parse(byte[] bytes) {
    return new ElfReader(bytes).read();
  }

  public Optional<Section> section(String name) {
    return sections.stream().filter(section -> section.name().equals(name)).findFirst();
  }

  /**
   * The registers and values of {@code .AMDGPU.config}, for each function: it starts at an opener.
   */
  public List<Map<Integer, Integer>> settings(Set<Integer> openers) {
    ByteBuffer pairs =
        ByteBuffer.wrap(section(".AMDGPU.config").map(Section::bytes).orElse(new byte[0]))
            .order(ByteOrder.LITTLE_ENDIAN);
    List<Map<Integer, Integer>> settings = new ArrayList<>();
    while (pairs.remaining() >= 8) {
      int register = pairs.getInt();
      if (openers.contains(register) || settings.isEmpty()) {
        settings.add(new HashMap<>());
      }
      settings.getLast().put(register, pairs.getInt());
    }
    return settings;
  }

  /** Whether the symbol lies in a section that is loaded. */
  public boolean defines(Symbol symbol) {
    return symbol.section() < sections.size() && sections.get(symbol.section()).isLoaded();
  }

  /** The symbols of one type that lie in code, in the order of their addresses. */
  public List<Symbol> codeSymbols(int type) {
    return symbols.stream()
        .filter(
            symbol ->
                symbol.type() == type && defines(symbol) && sections.get(symbol.section()).isCode())
        .sorted(
            Comparator.comparingInt(Symbol::section)
                .thenComparingLong(Symbol::value)
                .thenComparingLong(Symbol::size))
        .toList();
  }
}
