package dev.lowtide.dag.nodes.convert;

import static java.util.Objects.requireNonNull;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Values laid end to end, lowest bits first, from which values of any other types can be read. */
public final class BitString {
  /** Up to 32 bits, in an i32 whose other bits are junk. */
  private record Piece(Value dword, int width) {}

  private final Builder b;
  private final NavigableMap<Integer, Piece> pieces = new TreeMap<>();
  private int length;

  public BitString(Builder b) {
    this.b = b;
  }

  public static BitString of(Builder b, List<Value> values) {
    BitString string = new BitString(b);
    values.forEach(value -> string.append(value, value.type().totalBits()));
    return string;
  }

  /** Appends a vector, or the low {@code width} bits of a scalar. */
  public void append(Value value, int width) {
    if (value.type().isVector()) {
      for (int lane = 0; lane < value.type().lanes(); lane++) {
        append(b.element(value, lane), value.bits());
      }
      return;
    }
    Value whole = b.promote(Extension.ANY, b.bitsOf(value));
    if (whole.bits() == 32) {
      pieces.put(length, new Piece(whole, width));
      length += width;
      return;
    }
    int half = whole.bits() / 2;
    append(b.low(whole), Math.min(width, half));
    if (width > half) {
      append(b.high(whole), width - half);
    }
  }

  /** The value whose bits start at {@code offset}. */
  public Value read(int offset, ValueType type) {
    if (type.isVector()) {
      return b.vector(type.lanes(), lane -> read(offset + lane * type.bits(), type.element()));
    }
    return b.bitcast(
        b.truncate(read(offset, type.bits(), type.container()), type.asInteger()), type);
  }

  /** {@code width} bits in a container, with junk above them. Bits past the end are zero. */
  public Value read(int offset, int width, ValueType container) {
    if (width <= 0) {
      return b.undefined(container);
    }
    if (container.bits() > 32) {
      int half = container.bits() / 2;
      return b.pair(
          read(offset, Math.min(width, half), container.half()),
          read(offset + half, width - half, container.half()));
    }
    Value dword = null;
    for (var entry :
        pieces.subMap(requireNonNull(pieces.floorKey(offset)), offset + width).entrySet()) {
      int start = entry.getKey() - offset;
      Piece piece = entry.getValue();
      Value clean =
          start + piece.width() < width
              ? b.extendLow(Extension.ZERO, piece.dword(), piece.width())
              : piece.dword();
      Value placed = start < 0 ? b.shiftRight(clean, -start) : b.shiftLeft(clean, start);
      dword = dword == null ? placed : b.or(dword, placed);
    }
    return requireNonNull(dword);
  }
}
