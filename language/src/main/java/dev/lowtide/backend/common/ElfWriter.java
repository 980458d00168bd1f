package dev.lowtide.backend.common;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.ConstantTables;
import dev.lowtide.base.Gpu;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Writes a relocatable ELF object as llc does: ELF64 for SI and ELF32 for R600. */
public final class ElfWriter {
  /** The sections that hold a program. */
  public enum Section {
    TEXT(".text", 0x6, 256),
    CONFIG(".AMDGPU.config", 0, 4),
    CONSTANTS(".rodata", 0x2, 256),
    /** Last, since it is left out if it is empty. */
    VARIABLES(".data", 0x3, 256);

    private final String title;
    private final int flags;
    private final int alignment;

    Section(String title, int flags, int alignment) {
      this.title = title;
      this.flags = flags;
      this.alignment = alignment;
    }
  }

  /** What a symbol names. */
  public enum Kind {
    OBJECT(1),
    FUNCTION(2),
    SECTION(3),
    /** SI code that starts with an {@code amd_kernel_code_t}. */
    KERNEL(10);

    private final int number;

    Kind(int number) {
      this.number = number;
    }
  }

  private record Symbol(String name, Kind kind, Section section, int offset, int size) {
    /** SI's tables stay global, so that an assembler gives their relocations no addend. */
    boolean isLocal() {
      return kind == Kind.SECTION || (kind == Kind.OBJECT && section == Section.TEXT);
    }
  }

  private record Relocation(Section section, int offset, int type, String symbol) {}

  /** Stands for the start of the text. */
  public static final String TEXT_SYMBOL = "";

  public static final int R_AMDGPU_ABS32 = 6;
  private static final int R_AMDGPU_ABS64 = 3;

  private static final List<Section> SECTIONS = List.of(Section.values());
  private static final int MACHINE_AMDGPU = 224;
  private static final int GLOBAL = 1 << 4;

  private final boolean wide;
  private final Map<Section, ByteArrayOutputStream> contents = new EnumMap<>(Section.class);
  private final List<Symbol> symbols = new ArrayList<>();
  private final List<Relocation> relocations = new ArrayList<>();

  public ElfWriter(Gpu gpu) {
    wide = gpu == Gpu.SI;
    SECTIONS.forEach(section -> contents.put(section, new ByteArrayOutputStream()));
  }

  public int size(Section section) {
    return content(section).size();
  }

  public void append(Section section, byte[] bytes) {
    content(section).writeBytes(bytes);
  }

  public void appendDword(Section section, int dword) {
    put(content(section), dword, 4);
  }

  /** Pads a section to its alignment with a dword. */
  public void align(Section section, int filler) {
    while (size(section) % section.alignment != 0) {
      appendDword(section, filler);
    }
  }

  /** Names what has been appended to a section since {@code start}. */
  public void define(String name, Kind kind, Section section, int start) {
    symbols.add(new Symbol(name, kind, section, start, size(section) - start));
  }

  /** Has the loader add a symbol's address to the dword of the text at {@code offset}. */
  public void relocate(int offset, int type, String symbol) {
    relocations.add(new Relocation(Section.TEXT, offset, type, symbol));
  }

  /** Appends and names a kernel's tables, and has the loader complete the pointers in them. */
  public void appendTables(Section section, String name, ConstantTables tables) {
    align(section, 0);
    appendTables(section, name, tables, 0, name);
  }

  /** The same in the text, with pointers that count from its start. */
  public void appendLocalTables(String name, ConstantTables tables) {
    align(Section.TEXT, 0);
    if (symbols.stream().noneMatch(symbol -> symbol.kind == Kind.SECTION)) {
      symbols.addFirst(new Symbol(TEXT_SYMBOL, Kind.SECTION, Section.TEXT, 0, 0));
    }
    appendTables(Section.TEXT, name, tables, size(Section.TEXT), TEXT_SYMBOL);
  }

  private void appendTables(
      Section section, String name, ConstantTables tables, int offset, String base) {
    int start = size(section);
    append(section, tables.loadedAt(offset));
    define(name, Kind.OBJECT, section, start);
    tables
        .addresses()
        .forEach(
            (at, size) -> {
              int type = size == Long.BYTES ? R_AMDGPU_ABS64 : R_AMDGPU_ABS32;
              relocations.add(new Relocation(section, start + at, type, base));
            });
  }

  private ByteArrayOutputStream content(Section section) {
    return requireNonNull(contents.get(section));
  }

  /** A section of the file, with the fields of its header. */
  private record Part(
      String title,
      int type,
      int flags,
      ByteArrayOutputStream bytes,
      int link,
      int info,
      int alignment,
      int entrySize) {}

  public byte[] toBytes() {
    symbols.sort(Comparator.comparing(symbol -> !symbol.isLocal()));
    int firstGlobal = 1 + (int) symbols.stream().filter(Symbol::isLocal).count();
    ByteArrayOutputStream strings = new ByteArrayOutputStream();
    strings.write(0);
    List<Part> parts = new ArrayList<>();
    SECTIONS.stream()
        .filter(section -> section != Section.VARIABLES || size(section) > 0)
        .forEach(
            section ->
                parts.add(
                    new Part(
                        section.title,
                        1,
                        section.flags,
                        content(section),
                        0,
                        0,
                        section.alignment,
                        0)));
    List<Section> relocated =
        SECTIONS.stream()
            .filter(section -> section == Section.TEXT || relocationTable(section).size() > 0)
            .toList();
    int symbolTable = parts.size() + relocated.size() + 1;
    for (Section section : relocated) {
      parts.add(
          new Part(
              ".rel" + section.title,
              9,
              0x40,
              relocationTable(section),
              symbolTable,
              SECTIONS.indexOf(section) + 1,
              word(),
              2 * word()));
    }
    parts.add(
        new Part(
            ".symtab",
            2,
            0,
            symbolTable(strings),
            symbolTable + 1,
            firstGlobal,
            word(),
            wide ? 24 : 16));
    parts.add(new Part(".strtab", 3, 0, strings, 0, 0, 1, 0));
    List<Integer> titles = parts.stream().map(part -> intern(strings, part.title())).toList();

    int headerSize = wide ? 64 : 52;
    int entrySize = wide ? 64 : 40;
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ByteArrayOutputStream table = new ByteArrayOutputStream();
    file.writeBytes(new byte[headerSize]);
    table.writeBytes(new byte[entrySize]);
    for (int index = 0; index < parts.size(); index++) {
      Part part = parts.get(index);
      pad(file, part.alignment());
      putAll(table, 4, titles.get(index), part.type());
      putAll(table, word(), part.flags(), 0, file.size(), part.bytes().size());
      putAll(table, 4, part.link(), part.info());
      putAll(table, word(), part.alignment(), part.entrySize());
      file.writeBytes(part.bytes().toByteArray());
    }
    pad(file, word());

    ByteArrayOutputStream header = new ByteArrayOutputStream();
    // Little-endian; SI's OS ABI is Mesa's.
    putAll(
        header, 1, 0x7f, 'E', 'L', 'F', wide ? 2 : 1, 1, 1, wide ? 66 : 0, 0, 0, 0, 0, 0, 0, 0, 0);
    putAll(header, 2, 1, MACHINE_AMDGPU, 1, 0);
    putAll(header, word(), 0, 0, file.size());
    // The flags name the chip: gfx600 or cypress.
    put(header, wide ? 0x20 : 0x09, 4);
    putAll(header, 2, headerSize, 0, 0, entrySize, parts.size() + 1, parts.size());
    file.writeBytes(table.toByteArray());
    byte[] bytes = file.toByteArray();
    System.arraycopy(header.toByteArray(), 0, bytes, 0, headerSize);
    return bytes;
  }

  private ByteArrayOutputStream symbolTable(ByteArrayOutputStream strings) {
    ByteArrayOutputStream table = new ByteArrayOutputStream();
    table.writeBytes(new byte[wide ? 24 : 16]);
    for (Symbol symbol : symbols) {
      put(table, intern(strings, symbol.name()), 4);
      if (!wide) {
        putAll(table, 4, symbol.offset(), symbol.size());
      }
      putAll(
          table,
          2,
          (symbol.isLocal() ? 0 : GLOBAL) | symbol.kind().number,
          SECTIONS.indexOf(symbol.section()) + 1);
      if (wide) {
        putAll(table, 8, symbol.offset(), symbol.size());
      }
    }
    return table;
  }

  private ByteArrayOutputStream relocationTable(Section section) {
    List<String> names = symbols.stream().map(Symbol::name).toList();
    ByteArrayOutputStream table = new ByteArrayOutputStream();
    for (Relocation relocation : relocations) {
      if (relocation.section() == section) {
        long symbol = names.indexOf(relocation.symbol()) + 1L;
        putAll(table, word(), relocation.offset(), symbol << (wide ? 32 : 8) | relocation.type());
      }
    }
    return table;
  }

  private int word() {
    return wide ? 8 : 4;
  }

  private static int intern(ByteArrayOutputStream strings, String text) {
    int offset = strings.size();
    strings.writeBytes(text.getBytes(StandardCharsets.UTF_8));
    strings.write(0);
    return offset;
  }

  private static void pad(ByteArrayOutputStream out, int alignment) {
    out.writeBytes(new byte[Math.floorMod(-out.size(), alignment)]);
  }

  private static void putAll(ByteArrayOutputStream out, int size, long... values) {
    for (long value : values) {
      put(out, value, size);
    }
  }

  private static void put(ByteArrayOutputStream out, long value, int size) {
    for (int index = 0; index < size; index++) {
      out.write((int) (value >> (8 * index)));
    }
  }
}
