package dev.lowtide.dag;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The type of a DAG value: an integer, a float, a vector of either, or a chain. Pointers are
 * integers. Types are interned, so {@code ==} compares them.
 */
public final class ValueType {
  private enum Kind {
    INTEGER,
    FLOAT,
    CHAIN
  }

  private static final Map<Long, ValueType> INTERNED = new ConcurrentHashMap<>();

  public static final ValueType CHAIN = of(Kind.CHAIN, 0, 0);
  public static final ValueType I1 = integer(1);
  public static final ValueType I8 = integer(8);
  public static final ValueType I16 = integer(16);
  public static final ValueType I32 = integer(32);
  public static final ValueType I64 = integer(64);
  public static final ValueType F16 = floating(16);
  public static final ValueType F32 = floating(32);
  public static final ValueType F64 = floating(64);
  public static final ValueType V2I32 = I32.times(2);
  public static final ValueType V4I32 = I32.times(4);

  private final Kind kind;
  private final int bits;
  private final int lanes;
  private final long mask;

  private ValueType(Kind kind, int bits, int lanes) {
    this.kind = kind;
    this.bits = bits;
    this.lanes = lanes;
    mask = KnownBits.low(bits);
  }

  private static ValueType of(Kind kind, int bits, int lanes) {
    long key = ((long) lanes << 32 | bits) * 2 + (kind == Kind.FLOAT ? 1 : 0);
    ValueType known = INTERNED.get(key);
    return known != null
        ? known
        : INTERNED.computeIfAbsent(key, _ -> new ValueType(kind, bits, lanes));
  }

  public static ValueType integer(int bits) {
    return of(Kind.INTEGER, bits, 0);
  }

  public static ValueType floating(int bits) {
    return of(Kind.FLOAT, bits, 0);
  }

  /** The vector of {@code count} elements of this type. */
  public ValueType times(int count) {
    return of(kind, bits, count);
  }

  /** The width of a scalar, or of one element of a vector. */
  public int bits() {
    return bits;
  }

  /** The number of elements; 1 for a scalar. */
  public int lanes() {
    return Math.max(lanes, 1);
  }

  public int totalBits() {
    return bits * lanes();
  }

  /** The bytes that a store of this type writes. */
  public int bytes() {
    return Math.ceilDiv(totalBits(), 8);
  }

  public boolean isVector() {
    return lanes > 0;
  }

  /** Whether this is an integer or a vector of integers. */
  public boolean isInteger() {
    return kind == Kind.INTEGER;
  }

  /** Whether this is a float or a vector of floats. */
  public boolean isFloat() {
    return kind == Kind.FLOAT;
  }

  /** Whether a value of this type is carried in one {@code long}. */
  public boolean isNarrow() {
    return lanes == 0 && bits <= Long.SIZE;
  }

  /** Whether this is a vector whose elements have a bit each in a {@code long}. */
  public boolean hasElementMask() {
    return lanes > 0 && lanes <= Long.SIZE;
  }

  /** A bit for each element, as far as a {@code long} goes. */
  public long elementMask() {
    return KnownBits.low(lanes());
  }

  public ValueType element() {
    return isVector() ? of(kind, bits, 0) : this;
  }

  /** The type of this shape, scalar or vector, with another element. */
  public ValueType withElement(ValueType element) {
    return isVector() ? element.times(lanes) : element;
  }

  public ValueType asInteger() {
    return of(Kind.INTEGER, bits, lanes);
  }

  /** The integer of half this width. */
  public ValueType half() {
    return integer(bits / 2);
  }

  /** What an integer is promoted to: the next power of two, and at least 32 bits. */
  public ValueType container() {
    return integer(bits <= 32 ? 32 : Integer.highestOneBit(bits - 1) * 2);
  }

  /** The low {@link #bits} bits set, as far as a {@code long} goes. */
  public long mask() {
    return mask;
  }

  @Override
  public String toString() {
    if (kind == Kind.CHAIN) {
      return "chain";
    }
    return (isVector() ? "v" + lanes : "") + (isFloat() ? "f" : "i") + bits;
  }
}
