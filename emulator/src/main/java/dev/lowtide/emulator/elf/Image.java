package dev.lowtide.emulator.elf;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.elf.ElfFile.Relocation;
import dev.lowtide.emulator.elf.ElfFile.Section;
import dev.lowtide.emulator.elf.ElfFile.Symbol;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An object's loaded sections, given addresses and relocated. */
public final class Image {
  /** Chooses where the next piece of an image lies. */
  public interface Placement {
    long place(int size);
  }

  /** Bytes at an address. */
  @SuppressWarnings("ArrayRecordComponent") // Launches map these bytes without copying them.
  public record Piece(String name, long address, byte[] bytes, boolean isWritable, boolean isCode) {
    public boolean contains(long other) {
      return other >= address && other - address < bytes.length;
    }
  }

  private final ElfFile file;
  private final Map<Integer, Piece> bySection = new HashMap<>();
  private final List<Piece> pieces = new ArrayList<>();

  /** Undefined symbols lie in an empty piece, so that only a kernel that uses one fails. */
  private final long undefinedBase;

  private final List<String> undefined = new ArrayList<>();

  /** llc leaves it to the loader to place the local variables of shaders. */
  private final Map<Symbol, Long> localVariables = new HashMap<>();

  private long localBytes;

  public Image(ElfFile file, Placement placement) {
    this.file = file;
    for (Section section : file.sections()) {
      if (section.isLoaded()) {
        byte[] bytes = section.bytes().clone();
        bySection.put(
            section.index(),
            add(
                new Piece(
                    section.name(),
                    placement.place(bytes.length),
                    bytes,
                    section.isWritable(),
                    section.isCode())));
      }
    }
    int tableSize =
        8
            * (int)
                file.relocations().stream().filter(entry -> entry.type().usesOffsetTable()).count();
    Piece table =
        add(new Piece(".got", placement.place(tableSize), new byte[tableSize], false, false));
    undefinedBase =
        add(new Piece("an undefined symbol", placement.place(0), new byte[0], false, false))
            .address;
    ByteBuffer entries = ByteBuffer.wrap(table.bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (Relocation relocation : file.relocations()) {
      long target = address(relocation.symbol());
      if (relocation.type().usesOffsetTable()) {
        entries.putLong(target);
        target = table.address + entries.position() - 8;
      }
      apply(relocation, target);
    }
  }

  /** The LDS that the local variables of shaders take. */
  public long localBytes() {
    return localBytes;
  }

  public List<Piece> pieces() {
    return Collections.unmodifiableList(pieces);
  }

  /** The piece that holds a defined symbol. */
  public Piece pieceOf(Symbol symbol) {
    return requireNonNull(bySection.get(symbol.section()));
  }

  public Optional<Piece> codeAt(long address) {
    return pieces.stream().filter(piece -> piece.isCode && piece.contains(address)).findFirst();
  }

  /** The name of the undefined symbol that was given this address. */
  public Optional<String> undefinedAt(long address) {
    long index = (address - undefinedBase) / 4;
    return index >= 0 && index < undefined.size()
        ? Optional.of(undefined.get((int) index))
        : Optional.empty();
  }

  private Piece add(Piece piece) {
    pieces.add(piece);
    return piece;
  }

  private long address(Symbol symbol) {
    if (file.defines(symbol)) {
      return pieceOf(symbol).address + symbol.value();
    }
    if (symbol.section() == Symbol.ABSOLUTE) {
      return symbol.value();
    }
    if (symbol.section() == Symbol.LOCAL_MEMORY) {
      return localVariables.computeIfAbsent(symbol, this::placeLocal);
    }
    undefined.add(symbol.name());
    return undefinedBase + 4L * (undefined.size() - 1);
  }

  private long placeLocal(Symbol variable) {
    long alignment = Math.clamp(variable.value(), 1, Integer.MAX_VALUE);
    long start = Math.ceilDiv(localBytes, alignment) * alignment;
    localBytes = start + Math.clamp(variable.size(), 0, Integer.MAX_VALUE);
    return start;
  }

  private void apply(Relocation relocation, long target) {
    Piece piece = requireNonNull(bySection.get(relocation.section()));
    RelocationType type = relocation.type();
    long value =
        target
            + relocation.addend()
            - (type.isRelative() ? piece.address + relocation.offset() : 0);
    ByteBuffer bytes = ByteBuffer.wrap(piece.bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (type.size() == 8) {
      bytes.putLong(relocation.offset(), value);
    } else {
      bytes.putInt(relocation.offset(), (int) (type.isHighHalf() ? value >> 32 : value));
    }
  }
}
