package dev.lowtide.tests.opencl;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;

/** A scalar type of OpenCL C, with exact arithmetic on its bits. */
enum NumberType {
  CHAR(8, 0),
  UCHAR(8, 0),
  SHORT(16, 0),
  USHORT(16, 0),
  INT(32, 0),
  UINT(32, 0),
  LONG(64, 0),
  ULONG(64, 0),
  HALF(16, 10),
  FLOAT(32, 23),
  DOUBLE(64, 52);

  final int bits;
  private final int fractionBits;

  NumberType(int bits, int fractionBits) {
    this.bits = bits;
    this.fractionBits = fractionBits;
  }

  boolean isFloat() {
    return fractionBits > 0;
  }

  /** The unsigned type of the same size. */
  String carrier() {
    return bits == 8 ? "uchar" : bits == 16 ? "ushort" : bits == 32 ? "uint" : "ulong";
  }

  long mask() {
    return -1L >>> (64 - bits);
  }

  long sign() {
    return 1L << (bits - 1);
  }

  long infinity() {
    return sign() - (1L << fractionBits);
  }

  boolean isNegative(long value) {
    return !name().startsWith("U") && (value & sign()) != 0;
  }

  boolean isNaN(long value) {
    return isFloat() && (value & ~sign()) > infinity();
  }

  boolean isDenormal(long value) {
    return isFloat() && (value & infinity()) == 0;
  }

  /** The number that these bits are. An infinity counts as far beyond every type's range. */
  BigDecimal decode(long value) {
    if (!isFloat()) {
      return isNegative(value)
          ? BigDecimal.valueOf(value | ~mask())
          : new BigDecimal(Long.toUnsignedString(value));
    }
    double real =
        switch (this) {
          case HALF -> Float.float16ToFloat((short) value);
          case FLOAT -> Float.intBitsToFloat((int) value);
          default -> Double.longBitsToDouble(value);
        };
    return Double.isInfinite(real)
        ? BigDecimal.valueOf(real < 0 ? -1 : 1, -400)
        : new BigDecimal(real);
  }

  /** The nearest value that this integer type has. */
  BigInteger saturate(BigInteger value) {
    boolean signed = isNegative(sign());
    BigInteger limit = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits);
    return value.max(signed ? limit.negate() : BigInteger.ZERO).min(limit.subtract(BigInteger.ONE));
  }

  /** The bits of a finite number in this float type. Floats are ordered as their bits are. */
  long round(BigDecimal value, boolean negative, RoundingMode mode) {
    BigDecimal size = value.abs();
    long below = 0;
    for (long step = sign() >>> 1; step != 0; step >>>= 1) {
      below += below + step < infinity() && decode(below + step).compareTo(size) <= 0 ? step : 0;
    }
    BigDecimal excess = size.subtract(decode(below));
    long lower = below + 1 == infinity() ? below - 1 : below;
    int toHalf = excess.add(excess).compareTo(decode(lower + 1).subtract(decode(lower)));
    boolean up =
        mode == RoundingMode.HALF_EVEN
            ? toHalf > 0 || (toHalf == 0 && below % 2 == 1)
            : excess.signum() > 0 && mode == (negative ? RoundingMode.FLOOR : RoundingMode.CEILING);
    return (negative ? sign() : 0) | (up ? below + 1 : below);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
