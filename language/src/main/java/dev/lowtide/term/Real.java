package dev.lowtide.term;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;

/** A float before it is rounded. A finite one is {@code digits} times two to the {@code power}. */
record Real(Kind kind, boolean isNegative, BigInteger digits, int power) {
  enum Kind {
    FINITE,
    INFINITE,
    NAN
  }

  private static final Real NAN = new Real(Kind.NAN, false, ONE, 0);

  /** Quotients and roots get so many more digits, which is far more than any format keeps. */
  private static final int GUARD = 256;

  static Real of(BigInteger whole) {
    return new Real(Kind.FINITE, whole.signum() < 0, whole.abs(), 0);
  }

  static Real decode(FloatSort format, BigInteger bits) {
    int places = format.fractionBits();
    boolean isNegative = bits.testBit(format.width() - 1);
    int exponent = Bits.cut(bits.shiftRight(places), format.exponentBits()).intValue();
    BigInteger fraction = Bits.cut(bits, places);
    if (exponent > 2 * format.bias()) {
      return fraction.signum() == 0 ? infinity(isNegative) : NAN;
    }
    return new Real(
        Kind.FINITE,
        isNegative,
        exponent == 0 ? fraction : fraction.setBit(places),
        Math.max(exponent, 1) - format.bias() - places);
  }

  private static Real infinity(boolean isNegative) {
    return new Real(Kind.INFINITE, isNegative, ONE, 0);
  }

  /** A last digit of 1 stands for a rest, so that the number rounds as the exact one would. */
  private static Real inexact(boolean isNegative, BigInteger[] digitsAndRest, int power) {
    BigInteger digits = digitsAndRest[0].shiftLeft(1);
    return new Real(
        Kind.FINITE,
        isNegative,
        digitsAndRest[1].signum() == 0 ? digits : digits.setBit(0),
        power - 1);
  }

  private boolean isZero() {
    return digits.signum() == 0;
  }

  private boolean isInfinite() {
    return kind == Kind.INFINITE;
  }

  Real plus(Real y, Round rounding) {
    boolean differ = isNegative != y.isNegative;
    if (kind == Kind.NAN || y.kind == Kind.NAN || (isInfinite() && y.isInfinite() && differ)) {
      return NAN;
    }
    if (isInfinite() || y.isInfinite()) {
      return isInfinite() ? this : y;
    }
    int low = Math.min(power, y.power);
    BigInteger sum = inUnitsOf(low).add(y.inUnitsOf(low));
    boolean zeroSign = differ ? rounding == Round.DOWN : isNegative;
    return new Real(Kind.FINITE, sum.signum() == 0 ? zeroSign : sum.signum() < 0, sum.abs(), low);
  }

  private BigInteger inUnitsOf(int low) {
    return (isNegative ? digits.negate() : digits).shiftLeft(power - low);
  }

  Real times(Real y) {
    boolean sign = isNegative != y.isNegative;
    if (kind == Kind.NAN || y.kind == Kind.NAN) {
      return NAN;
    }
    if (isInfinite() || y.isInfinite()) {
      return isZero() || y.isZero() ? NAN : infinity(sign);
    }
    return new Real(Kind.FINITE, sign, digits.multiply(y.digits), power + y.power);
  }

  Real over(Real y) {
    if (y.kind != Kind.FINITE || y.isZero()) {
      return y.kind == Kind.NAN
          ? NAN
          : times(
              y.isZero() ? infinity(y.isNegative) : new Real(Kind.FINITE, y.isNegative, ZERO, 0));
    }
    boolean sign = isNegative != y.isNegative;
    if (kind != Kind.FINITE) {
      return times(y);
    }
    return inexact(
        sign, digits.shiftLeft(GUARD).divideAndRemainder(y.digits), power - y.power - GUARD);
  }

  Real root() {
    if (isZero() || isNegative || kind != Kind.FINITE) {
      return isNegative && !isZero() ? NAN : this;
    }
    int shift = GUARD + (power & 1);
    return inexact(false, digits.shiftLeft(shift).sqrtAndRemainder(), (power - shift) / 2);
  }

  /** The multiple of two to the power of {@code unit} that a rounding gives. */
  Real roundedAt(int unit, Round rounding) {
    if (kind != Kind.FINITE) {
      return this;
    }
    int dropped = unit - power;
    BigInteger kept = digits.shiftRight(dropped);
    if (dropped <= 0 || isZero() || digits.getLowestSetBit() >= dropped) {
      return new Real(kind, isNegative, kept, unit);
    }
    boolean reachesHalf = digits.testBit(dropped - 1);
    boolean isTie = digits.getLowestSetBit() == dropped - 1;
    boolean grows =
        switch (rounding) {
          case NEAREST_EVEN -> reachesHalf && (!isTie || kept.testBit(0));
          case NEAREST_AWAY -> reachesHalf;
          case UP, DOWN, TOWARD_ZERO -> !roundsInward(rounding);
        };
    return new Real(kind, isNegative, grows ? kept.add(ONE) : kept, unit);
  }

  private boolean roundsInward(Round rounding) {
    return rounding == Round.TOWARD_ZERO || rounding == (isNegative ? Round.UP : Round.DOWN);
  }

  BigInteger encode(FloatSort format, Round rounding) {
    if (kind == Kind.NAN) {
      return format.quietNan().number;
    }
    int places = format.fractionBits();
    BigInteger infinity = format.infinity().number;
    BigInteger bits = isInfinite() ? infinity : ZERO;
    if (!isInfinite() && !isZero()) {
      int least = 1 - format.bias() - places;
      int unit = Math.max(least, power + digits.bitLength() - 1 - places);
      // The leading one, and any carry out of the rounding, add to the exponent.
      bits =
          BigInteger.valueOf(unit - least)
              .shiftLeft(places)
              .add(roundedAt(unit, rounding).digits)
              .min(roundsInward(rounding) ? infinity.subtract(ONE) : infinity);
    }
    return isNegative ? bits.setBit(format.width() - 1) : bits;
  }
}
