package dev.lowtide.reference;

import java.math.BigInteger;

/** Integers of up to 64 bits, held zero-extended in a long. */
final class Bits {
  private Bits() {}

  static long mask(int bits) {
    return bits >= 64 ? -1 : (1L << bits) - 1;
  }

  static long signed(long value, int bits) {
    return value << (64 - bits) >> (64 - bits);
  }

  static BigInteger unsigned(long value) {
    BigInteger low = BigInteger.valueOf(value & Long.MAX_VALUE);
    return value < 0 ? low.setBit(63) : low;
  }

  static BigInteger ones(int bits) {
    return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
  }
}
