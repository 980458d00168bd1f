package dev.lowtide.emulator.expression;

/**
 * The type of an expression. Any value is held in a {@code long}: its bits, sign-extended. Truth is
 * one bit, so it is -1.
 */
public enum Sort {
  BOOL(1),
  I32(32),
  I64(64),
  F32(32),
  F64(64);

  public final int width;

  Sort(int width) {
    this.width = width;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  public long signBit() {
    return -1L << (width - 1);
  }

  /** The value whose bits are the low ones of these. */
  public long wrap(long bits) {
    return bits << -width >> -width;
  }

  long unsigned(long value) {
    return value << -width >>> -width;
  }

  /** The number that a value stands for. */
  public double number(long value) {
    return this == F32
        ? Float.intBitsToFloat((int) value)
        : this == F64 ? Double.longBitsToDouble(value) : (double) value;
  }

  /** The nearest float to a number, or the number truncated and saturated to an integer. */
  public long encode(double number) {
    return switch (this) {
      case F32 -> Float.floatToRawIntBits((float) number);
      case F64 -> Double.doubleToRawLongBits(number);
      case I32, BOOL -> (int) number;
      case I64 -> (long) number;
    };
  }

  /** The bits of a 64-bit value, from its halves. */
  public static long join(int low, int high) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }
}
