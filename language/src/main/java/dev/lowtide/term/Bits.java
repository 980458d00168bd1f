package dev.lowtide.term;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A term whose value is a string of bits. A truth is one bit, and a vector is its elements end to
 * end, the first lowest. Each variable is a new one, so terms are compared by identity.
 */
public final class Bits {
  final Operation operator;
  final List<Bits> operands;

  /** A constant's value, or the lowest bit of an extract. */
  final BigInteger number;

  private final int width;

  Bits(Operation operator, int width, BigInteger number, List<Bits> operands) {
    this.operator = operator;
    this.width = width;
    this.number = number;
    this.operands = operands;
  }

  public static Bits variable(int width) {
    return new Bits(Operator.VARIABLE, width, BigInteger.ZERO, List.of());
  }

  /** The low bits of a number. */
  public static Bits of(int width, BigInteger number) {
    return new Bits(Operator.CONSTANT, width, cut(number, width), List.of());
  }

  public static Bits of(int width, long number) {
    return of(width, BigInteger.valueOf(number));
  }

  static BigInteger cut(BigInteger number, int width) {
    return number.and(BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE));
  }

  /** So many parts end to end, the first lowest. */
  public static Bits join(int count, IntFunction<Bits> part) {
    int half = count / 2;
    return count == 1
        ? part.apply(0)
        : join(count - half, index -> part.apply(half + index)).above(join(half, part));
  }

  static Bits make(Operation operator, int width, BigInteger number, List<Bits> operands) {
    Bits term = new Bits(operator, width, number, operands);
    return !term.isUnknown() && operands.stream().allMatch(x -> x.operator == Operator.CONSTANT)
        ? of(width, term.value(operands.stream().map(x -> x.number).toList()))
        : term;
  }

  /** Whether this is a variable or a table's entry. */
  public boolean isUnknown() {
    return operator == Operator.VARIABLE || operator instanceof Table;
  }

  /** The value of a term that is not unknown, given those of its operands. */
  BigInteger value(List<BigInteger> values) {
    return switch (operator) {
      case Operator.CONSTANT -> number;
      case Operator plain -> cut(plain.value(this, values), width);
      case FloatOperation onFloats -> onFloats.value(this, values);
      case Table _ -> throw new IllegalArgumentException("a table's entry may be anything");
    };
  }

  /** The same operation on other operands. */
  Bits on(List<Bits> others) {
    return others.equals(operands) ? this : make(operator, width, number, others);
  }

  private Bits binary(Operator operation, int resultWidth, Bits other) {
    if (other.width != width) {
      throw new IllegalArgumentException(operation + " of " + width + " and " + other.width);
    }
    return make(operation, resultWidth, BigInteger.ZERO, List.of(this, other));
  }

  /** The terms that this one is made of. Those of a {@link Table}'s entry are its arguments. */
  public List<Bits> operands() {
    return operands;
  }

  public int width() {
    return width;
  }

  /** A constant of this term's width. */
  public Bits constant(long value) {
    return of(width, value);
  }

  public Bits add(Bits y) {
    if (y.operator != Operator.CONSTANT || y.width != width) {
      return binary(Operator.ADD, width, y);
    }
    Bits sum = of(width, offset().add(y.number));
    return sum.number.signum() == 0 ? base() : base().binary(Operator.ADD, width, sum);
  }

  /** This term without a constant addend. Addresses with one base are then told apart at once. */
  private Bits base() {
    return operator == Operator.ADD && operands.getLast().operator == Operator.CONSTANT
        ? operands.getFirst()
        : this;
  }

  private BigInteger offset() {
    return base().equals(this) ? BigInteger.ZERO : operands.getLast().number;
  }

  public Bits subtract(Bits y) {
    return base().equals(y.base())
        ? of(width, offset().subtract(y.offset()))
        : binary(Operator.SUBTRACT, width, y);
  }

  public Bits multiply(Bits y) {
    return binary(Operator.MULTIPLY, width, y);
  }

  public Bits divide(boolean signed, Bits y) {
    return binary(signed ? Operator.SIGNED_DIVIDE : Operator.DIVIDE, width, y);
  }

  public Bits remainder(boolean signed, Bits y) {
    return binary(signed ? Operator.SIGNED_REMAINDER : Operator.REMAINDER, width, y);
  }

  public Bits and(Bits y) {
    return binary(Operator.AND, width, y);
  }

  public Bits or(Bits y) {
    return binary(Operator.OR, width, y);
  }

  public Bits xor(Bits y) {
    return binary(Operator.XOR, width, y);
  }

  public Bits not() {
    return xor(constant(-1));
  }

  /** The amount may have any width, but only as many of its bits count as this term has. */
  public Bits shiftLeft(Bits amount) {
    return binary(Operator.SHIFT_LEFT, width, amount.resize(false, width));
  }

  /** Takes the amount as {@link #shiftLeft} does. */
  public Bits shiftRight(boolean signed, Bits amount) {
    return binary(
        signed ? Operator.SHIFT_RIGHT_ARITHMETIC : Operator.SHIFT_RIGHT,
        width,
        amount.resize(false, width));
  }

  public Bits isEqualTo(Bits y) {
    return base().equals(y.base())
        ? of(1, offset().equals(y.offset()) ? 1 : 0)
        : binary(Operator.EQUAL, 1, y);
  }

  /** The truth that this is not {@code y}, which does not read {@code y} where this chooses it. */
  public Bits differsFrom(Bits y) {
    int arm = operator == Operator.CHOOSE ? operands.subList(1, 3).indexOf(y) : -1;
    return arm < 0
        ? isEqualTo(y).not()
        : operands.getFirst().is(arm).and(operands.get(2 - arm).differsFrom(y));
  }

  public Bits is(long value) {
    return isEqualTo(constant(value));
  }

  public Bits isLessThan(boolean signed, Bits y) {
    return binary(signed ? Operator.SIGNED_LESS : Operator.LESS, 1, y);
  }

  /** Whether this is below an unsigned limit, which must fit its width. */
  public Bits isBelow(long limit) {
    return isLessThan(false, constant(limit));
  }

  /** One of two terms, by this truth. */
  public Bits choose(Bits ifTrue, Bits ifFalse) {
    if (operator == Operator.CONSTANT) {
      return number.testBit(0) ? ifTrue : ifFalse;
    }
    return make(Operator.CHOOSE, ifTrue.width, BigInteger.ZERO, List.of(this, ifTrue, ifFalse));
  }

  /** This term as the high part, and another as the low one. */
  public Bits above(Bits low) {
    return make(Operator.CONCATENATE, width + low.width, BigInteger.ZERO, List.of(this, low));
  }

  /** So many bits, from the one at {@code first} upward. */
  public Bits field(int first, int count) {
    if (count == width) {
      return this;
    }
    if (operator == Operator.CONCATENATE) {
      Bits low = operands.getLast();
      if (first + count <= low.width) {
        return low.field(first, count);
      }
      if (first >= low.width) {
        return operands.getFirst().field(first - low.width, count);
      }
    }
    return make(Operator.EXTRACT, count, BigInteger.valueOf(first), List.of(this));
  }

  /** One element of a vector whose elements have so many bits. */
  public Bits element(int lane, int bits) {
    return field(lane * bits, bits);
  }

  public Bits sign() {
    return field(width - 1, 1);
  }

  /** Truncates or extends. */
  public Bits resize(boolean signed, int newWidth) {
    if (newWidth <= width) {
      return field(0, newWidth);
    }
    return signed
        ? make(Operator.SIGN_EXTEND, newWidth, BigInteger.ZERO, List.of(this))
        : of(newWidth - width, BigInteger.ZERO).above(this);
  }

  /** The number of that width which is nearest to this one, which is wider and read as signed. */
  public Bits clamp(boolean signed, int newWidth) {
    Bits low = field(0, newWidth);
    Bits least = of(newWidth, signed ? BigInteger.ONE.shiftLeft(newWidth - 1) : BigInteger.ZERO);
    return isEqualTo(low.resize(signed, width)).choose(low, sign().choose(least, least.not()));
  }

  /** How far the first one lies from the top or the bottom; {@code none} if there is no one. */
  public Bits firstOne(boolean fromTop, Bits none) {
    Bits found = none;
    for (int distance = width - 1; distance >= 0; distance--) {
      found = field(fromTop ? width - 1 - distance : distance, 1).choose(constant(distance), found);
    }
    return found;
  }
}
