package dev.lowtide.reference;

/** The three IEEE formats, and {@code bfloat}. A double holds any of their values exactly. */
enum FloatFormat {
  HALF(16, 10, -14),
  BRAIN(16, 7, -126),
  SINGLE(32, 23, -126),
  DOUBLE(64, 52, -1022);

  private final int bits;
  private final int fractionBits;
  private final int minimumExponent;
  private final double smallestNormal;

  FloatFormat(int bits, int fractionBits, int minimumExponent) {
    this.bits = bits;
    this.fractionBits = fractionBits;
    this.minimumExponent = minimumExponent;
    this.smallestNormal = Math.scalb(1.0, minimumExponent);
  }

  static FloatFormat of(int bits) {
    return bits == 16 ? HALF : bits == 32 ? SINGLE : DOUBLE;
  }

  int bits() {
    return bits;
  }

  double smallestNormal() {
    return smallestNormal;
  }

  long signBit() {
    return 1L << (bits - 1);
  }

  long fractionMask() {
    return Bits.mask(fractionBits);
  }

  double decode(long value) {
    return bits == 32
        ? Float.intBitsToFloat((int) value)
        : bits == 64
            ? Double.longBitsToDouble(value)
            : this == BRAIN
                ? Float.intBitsToFloat((int) value << 16)
                : Float.float16ToFloat((short) value);
  }

  /** Rounds to nearest, ties to even. Every NaN becomes the positive quiet one. */
  long encode(double value) {
    if (bits == 32) {
      return Integer.toUnsignedLong(Float.floatToIntBits((float) value));
    } else if (bits == 64) {
      return Double.doubleToLongBits(value);
    } else if (this == BRAIN) {
      double step = ulp(value);
      return SINGLE.encode(Math.rint(value / step) * step) >>> 16;
    } else if (Double.isNaN(value)) {
      return 0x7e00;
    }
    // An inexact float is made odd, so that the second rounding sees no false tie.
    float near = (float) value;
    if ((double) near != value && (Float.floatToRawIntBits(near) & 1) == 0) {
      near = Math.nextAfter(near, value);
    }
    return Short.toUnsignedLong(Float.floatToFloat16(near));
  }

  double round(double value) {
    return decode(encode(value));
  }

  /** Turns a denormal into the zero of its sign. */
  double flush(double value) {
    return Math.abs(value) < smallestNormal ? Math.copySign(0, value) : value;
  }

  /** The distance between the floats around {@code value}. */
  double ulp(double value) {
    return Math.scalb(1.0, Math.max(Math.getExponent(value), minimumExponent) - fractionBits);
  }

  /** {@code a * b + c}, as a double that rounds to the right value of this format. */
  double fusedMultiplyAdd(double a, double b, double c) {
    if (bits == 64) {
      return Math.fma(a, b, c);
    }
    // The product is exact. Knuth's two-sum gives the sum's error, by which it is rounded to odd.
    double product = a * b;
    double sum = product + c;
    double part = sum - product;
    double error = (product - (sum - part)) + (c - part);
    if (Double.isFinite(sum) && error != 0 && (Double.doubleToRawLongBits(sum) & 1) == 0) {
      return error > 0 ? Math.nextUp(sum) : Math.nextDown(sum);
    }
    return sum;
  }

  boolean isSignalling(long value) {
    return Double.isNaN(decode(value)) && (value >> (fractionBits - 1) & 1) == 0;
  }
}
