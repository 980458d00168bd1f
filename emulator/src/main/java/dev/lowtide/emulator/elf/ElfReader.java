package dev.lowtide.emulator.elf;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.Isa;
import dev.lowtide.emulator.elf.ElfFile.Relocation;
import dev.lowtide.emulator.elf.ElfFile.Section;
import dev.lowtide.emulator.elf.ElfFile.Symbol;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Parses little-endian ELF32 and ELF64. Trusts no offset, size or index in the file. */
final class ElfReader {
  private static final int MAGIC = 0x464c457f;
  private static final int RELOCATABLE = 1;
  private static final int AMDGPU = 224;
  private static final int SYMBOL_TABLE = 2;
  private static final int RELA = 4;
  private static final int NO_BITS = 8;
  private static final int REL = 9;

  /** The most that all sections may hold together, zero-filled and overlapping ones included. */
  private static final long MAX_BYTES = 1 << 28;

  private record Header(
      long name,
      long type,
      long flags,
      long offset,
      long size,
      long link,
      long info,
      long alignment) {}

  private final ByteBuffer file;
  private final int word;
  private final List<Header> headers = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();
  private final List<Symbol> symbols = new ArrayList<>();
  private final List<Relocation> relocations = new ArrayList<>();

  ElfReader(byte[] bytes) {
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.length < 6 || file.getInt(0) != MAGIC) {
      throw new BadObjectException("not an ELF object");
    }
    if ((bytes[4] != 1 && bytes[4] != 2) || bytes[5] != 1) {
      throw new BadObjectException("not a little-endian ELF32 or ELF64 object");
    }
    word = 4 * bytes[4];
  }

  ElfFile read() {
    if (number(18, 2) != AMDGPU) {
      throw new BadObjectException(
          "the object is for machine " + number(18, 2) + ", not for an AMD GPU");
    }
    if (number(16, 2) != RELOCATABLE) {
      throw new BadObjectException("the object is linked; only relocatable objects are supported");
    }
    Isa isa = isa((int) number(24 + 3L * word, 4) & 0xff);
    readSections();
    headers.stream()
        .filter(header -> header.type == SYMBOL_TABLE)
        .findFirst()
        .ifPresent(this::readSymbols);
    for (Header header : headers) {
      if ((header.type == REL || header.type == RELA)
          && element(sections, header.info, "section").isLoaded()) {
        readRelocations(header);
      }
    }
    return new ElfFile(isa, List.copyOf(sections), List.copyOf(symbols), List.copyOf(relocations));
  }

  private static Isa isa(int chip) {
    return switch (chip) {
      case 0x08, 0x09, 0x0a, 0x0b, 0x0c -> Isa.R600;
      case 0x20, 0x21, 0x3a -> Isa.SI;
      default ->
          throw new BadObjectException(
              "unsupported GPU 0x%x in the object's flags: compile for tahiti or cypress"
                  .formatted(chip));
    };
  }

  private void readSections() {
    long table = number(24 + 2L * word, word);
    long count = number(36 + 3L * word, 2);
    int entrySize = 16 + 6 * word;
    require(table, count * entrySize, "the section table");
    for (int i = 0; i < count; i++) {
      long at = table + (long) i * entrySize;
      headers.add(
          new Header(
              number(at, 4),
              number(at + 4, 4),
              number(at + 8, word),
              number(at + 8 + 2L * word, word),
              number(at + 8 + 3L * word, word),
              number(at + 8 + 4L * word, 4),
              number(at + 12 + 4L * word, 4),
              number(at + 16 + 4L * word, word)));
    }
    Header names = element(headers, number(38 + 3L * word, 2), "section");
    long total = 0;
    for (Header header : headers) {
      String name = string(names, header.name);
      if (header.type != NO_BITS) {
        require(header.offset, header.size, "section " + name);
      }
      total += header.size;
      if (header.size < 0 || total < 0 || total > MAX_BYTES) {
        throw new BadObjectException("the sections hold more than " + MAX_BYTES + " bytes");
      }
      byte[] bytes = new byte[(int) header.size];
      if (header.type != NO_BITS) {
        file.get((int) header.offset, bytes);
      }
      sections.add(
          new Section(
              sections.size(),
              name,
              sections.isEmpty() ? 0 : header.flags,
              header.alignment,
              bytes));
    }
  }

  private void readSymbols(Header table) {
    Header names = element(headers, table.link, "section");
    int entrySize = 8 + 2 * word;
    for (long at = table.offset; at + entrySize <= table.offset + table.size; at += entrySize) {
      long kind = at + (word == 8 ? 4 : 12);
      long place = at + word;
      int info = (int) number(kind, 1);
      int section = (int) number(kind + 2, 2);
      String name =
          (info & 15) == Symbol.SECTION
              ? element(sections, section, "section").name()
              : string(names, number(at, 4));
      Symbol symbol =
          new Symbol(
              name,
              info & 15,
              info >> 4 == 0,
              section,
              number(place, word),
              number(place + word, word));
      if (section < sections.size() && sections.get(section).isLoaded()) {
        long room = sections.get(section).bytes().length - symbol.value();
        if (symbol.value() < 0 || symbol.size() < 0 || symbol.size() > room) {
          throw new BadObjectException(
              "corrupt object: symbol " + name + " lies outside its section");
        }
      }
      symbols.add(symbol);
    }
  }

  private void readRelocations(Header table) {
    Section target = sections.get((int) table.info);
    ByteBuffer contents = ByteBuffer.wrap(target.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    int entrySize = (table.type == RELA ? 3 : 2) * word;
    int typeBits = word == 8 ? 32 : 8;
    for (long at = table.offset; at + entrySize <= table.offset + table.size; at += entrySize) {
      long offset = number(at, word);
      long info = number(at + word, word);
      RelocationType type = RelocationType.of(info & ((1L << typeBits) - 1));
      if (offset < 0 || offset > target.bytes().length - type.size()) {
        throw new BadObjectException("corrupt object: a relocation lies outside " + target.name());
      }
      long addend;
      if (table.type == RELA) {
        addend = word == 8 ? number(at + 16, 8) : (int) number(at + 8, 4);
      } else {
        addend = type.size() == 8 ? contents.getLong((int) offset) : contents.getInt((int) offset);
      }
      relocations.add(
          new Relocation(
              target.index(),
              (int) offset,
              type,
              element(symbols, info >>> typeBits, "symbol"),
              addend));
    }
  }

  private String string(Header table, long start) {
    require(table.offset, table.size, "a string table");
    for (long end = start; end < table.size; end++) {
      if (file.get((int) (table.offset + end)) == 0) {
        return new String(
            file.array(),
            (int) (table.offset + start),
            (int) (end - start),
            StandardCharsets.UTF_8);
      }
    }
    throw new BadObjectException("corrupt object: a name lies outside its string table");
  }

  private static <T> T element(List<T> list, long index, String what) {
    if (index >= list.size()) {
      throw new BadObjectException("corrupt object: there is no " + what + " " + index);
    }
    return list.get((int) index);
  }

  private long number(long at, int size) {
    require(at, size, "a header");
    long value = 0;
    for (int i = 0; i < size; i++) {
      value |= (file.get((int) at + i) & 0xffL) << (8 * i);
    }
    return value;
  }

  private void require(long offset, long size, String what) {
    if (offset < 0 || size < 0 || offset > file.capacity() - size) {
      throw new BadObjectException(
          "truncated or corrupt object: " + what + " reaches past the end of the file");
    }
  }
}
