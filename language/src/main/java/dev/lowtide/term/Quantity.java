package dev.lowtide.term;

import java.math.BigInteger;

/** An integer as a polynomial, and two bounds that it lies between. */
record Quantity(Polynomial polynomial, BigInteger least, BigInteger most) {
  static Quantity of(BigInteger number) {
    return new Quantity(Polynomial.of(number), number, number);
  }

  Quantity plus(Quantity other) {
    return new Quantity(
        polynomial.plus(other.polynomial), least.add(other.least), most.add(other.most));
  }

  Quantity minus(Quantity other) {
    return plus(other.negate());
  }

  Quantity negate() {
    return new Quantity(polynomial.negate(), most.negate(), least.negate());
  }

  Quantity shiftLeft(int amount) {
    return new Quantity(polynomial.shift(amount), least.shiftLeft(amount), most.shiftLeft(amount));
  }

  Quantity times(Quantity other) {
    BigInteger a = least.multiply(other.least);
    BigInteger b = least.multiply(other.most);
    BigInteger c = most.multiply(other.least);
    BigInteger d = most.multiply(other.most);
    return new Quantity(
        polynomial.times(other.polynomial), a.min(b).min(c).min(d), a.max(b).max(c).max(d));
  }

  /** The same integer, of which these bounds are known too. */
  Quantity within(BigInteger low, BigInteger high) {
    return new Quantity(polynomial, least.max(low), most.min(high));
  }
}
