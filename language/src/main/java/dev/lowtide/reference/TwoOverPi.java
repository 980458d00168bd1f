package dev.lowtide.reference;

import java.math.BigInteger;

/** What {@code llvm.amdgcn.trig.preop} means: 53 bits of 2 / pi, for the reduction of an angle. */
final class TwoOverPi {
  /** As many as the hardware has. */
  private static final int BITS = 1201;

  private static final int DIGITS = 53;
  private static final BigInteger FRACTION = fraction();

  private TwoOverPi() {}

  /** By the series of Bailey, Borwein and Plouffe. */
  private static BigInteger fraction() {
    int precision = BITS + 63;
    BigInteger pi = BigInteger.ZERO;
    for (long k = 0; 4 * k < precision; k++) {
      BigInteger above = BigInteger.valueOf((120 * k + 151) * k + 47);
      long below = (((512 * k + 1024) * k + 712) * k + 194) * k + 15;
      pi = pi.add(above.shiftLeft(precision - 4 * (int) k).divide(BigInteger.valueOf(below)));
    }
    return BigInteger.TWO.shiftLeft(precision + BITS).divide(pi);
  }

  /** The manual leaves open what lies past the table's end, and how a denormal is rounded. */
  static Scalar segment(Assembler a, Scalar angle, Scalar index) {
    a.requireSi();
    Scalar result = a.fresh(64);
    a.emit(
        item -> {
          int exponent = (int) (item.bits(angle.slot()) >> 52) & 0x7ff;
          int end =
              DIGITS * (1 + ((int) item.bits(index.slot()) & 31)) + Math.max(exponent - 1077, 0);
          long digits = FRACTION.shiftLeft(end - BITS).longValue() & Bits.mask(DIGITS);
          double value = Math.scalb((double) digits, (exponent < 1968 ? 0 : 128) - end);
          boolean isOpen = end >= BITS || value < Double.MIN_NORMAL;
          Doubt doubt = Doubt.mix(item.doubt(angle), item.doubt(index));
          item.set(
              result.slot(),
              FloatFormat.DOUBLE.encode(value),
              Doubt.mix(doubt, isOpen ? new Doubt.OpenBits(Latitude.ANSWER) : null));
        });
    return result;
  }
}
