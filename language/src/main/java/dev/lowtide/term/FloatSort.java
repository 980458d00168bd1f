package dev.lowtide.term;

import dev.lowtide.term.FloatOperation.Kind;
import java.math.BigInteger;
import java.util.List;

/**
 * A binary format of IEEE 754, with its operations on raw bits. Denormals are kept. Wherever the
 * result of arithmetic is a NaN, it is {@link #quietNan}.
 *
 * @param fractionBits without the hidden one
 */
public record FloatSort(int exponentBits, int fractionBits) {
  public static final FloatSort HALF = new FloatSort(5, 10);
  public static final FloatSort BFLOAT = new FloatSort(8, 7);
  public static final FloatSort SINGLE = new FloatSort(8, 23);
  public static final FloatSort DOUBLE = new FloatSort(11, 52);

  /** Half, single or double. */
  public static FloatSort of(int width) {
    return switch (width) {
      case 16 -> HALF;
      case 32 -> SINGLE;
      case 64 -> DOUBLE;
      default -> throw new IllegalArgumentException("no float has " + width + " bits");
    };
  }

  public int width() {
    return 1 + exponentBits + fractionBits;
  }

  public int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  /** The float that is nearest to a number. */
  public Bits constant(double number) {
    Bits bits = Bits.of(Long.SIZE, BigInteger.valueOf(Double.doubleToRawLongBits(number)));
    return convert(Round.NEAREST_EVEN, DOUBLE, bits);
  }

  public Bits infinity() {
    return Bits.of(width(), BigInteger.valueOf(2L * bias() + 1).shiftLeft(fractionBits));
  }

  public Bits quietNan() {
    return infinity().or(Bits.of(width(), BigInteger.ONE.shiftLeft(fractionBits - 1)));
  }

  /** The exponent's field, with its bias. */
  public Bits exponent(Bits x) {
    return x.field(fractionBits, exponentBits);
  }

  public Bits fraction(Bits x) {
    return x.field(0, fractionBits);
  }

  public Bits withSign(Bits sign, Bits x) {
    return sign.above(x.field(0, width() - 1));
  }

  public Bits negate(Bits x) {
    return withSign(x.sign().not(), x);
  }

  public Bits absolute(Bits x) {
    return withSign(x.sign().constant(0), x);
  }

  public Bits isNan(Bits x) {
    return exponent(x).is(-1).and(fraction(x).is(0).not());
  }

  public Bits isInfinite(Bits x) {
    return exponent(x).is(-1).and(fraction(x).is(0));
  }

  public Bits isFinite(Bits x) {
    return exponent(x).is(-1).not();
  }

  public Bits isZero(Bits x) {
    return exponent(x).is(0).and(fraction(x).is(0));
  }

  public Bits isDenormal(Bits x) {
    return exponent(x).is(0).and(fraction(x).is(0).not());
  }

  /** A zero of the same sign in place of a denormal. */
  public Bits flush(Bits x) {
    // In this form a simplifier sees that the sign stays, and that a NaN does.
    Bits isTiny = exponent(x).is(0).and(exponent(x).is(-1).not());
    return x.field(fractionBits, 1 + exponentBits)
        .above(isTiny.choose(fraction(x).constant(0), fraction(x)));
  }

  public Bits areUnordered(Bits x, Bits y) {
    return isNan(x).or(isNan(y));
  }

  /** False for a NaN, and true for zeros of either sign. */
  public Bits isEqual(Bits x, Bits y) {
    return areUnordered(x, y)
        .not()
        .and(isZero(x).or(isZero(y)).choose(isZero(x).and(isZero(y)), x.isEqualTo(y)));
  }

  /** False for a NaN, and for two zeros. */
  public Bits isLess(Bits x, Bits y) {
    return areUnordered(x, y).or(isZero(x).and(isZero(y))).not().and(precedes(x, y));
  }

  /** The order of numbers in which -0 is below +0. */
  public Bits precedes(Bits x, Bits y) {
    return x.sign()
        .xor(y.sign())
        .choose(x.sign(), x.sign().choose(isSmaller(y, x), isSmaller(x, y)));
  }

  /** Of the magnitudes. Zeros are told apart first, so that comparing with one needs no more. */
  private Bits isSmaller(Bits x, Bits y) {
    return isZero(y).not().and(isZero(x).or(absolute(x).isLessThan(false, absolute(y))));
  }

  public Bits add(Round rounding, Bits x, Bits y) {
    return apply(Kind.ADD, rounding, this, x, y);
  }

  public Bits subtract(Round rounding, Bits x, Bits y) {
    return add(rounding, x, negate(y));
  }

  public Bits multiply(Round rounding, Bits x, Bits y) {
    return apply(Kind.MULTIPLY, rounding, this, x, y);
  }

  public Bits divide(Round rounding, Bits x, Bits y) {
    return apply(Kind.DIVIDE, rounding, this, x, y);
  }

  /** {@code x * y + z}, rounded once. */
  public Bits fusedMultiplyAdd(Round rounding, Bits x, Bits y, Bits z) {
    return apply(Kind.FUSED_MULTIPLY_ADD, rounding, this, x, y, z);
  }

  public Bits squareRoot(Round rounding, Bits x) {
    return apply(Kind.SQUARE_ROOT, rounding, this, x);
  }

  /** The whole number next to {@code x}, as a float. */
  public Bits roundToWhole(Round rounding, Bits x) {
    return apply(Kind.ROUND_TO_WHOLE, rounding, this, x);
  }

  /** A float of another format in this one. */
  public Bits convert(Round rounding, FloatSort from, Bits x) {
    if (from.exponentBits > exponentBits && from.fractionBits < fractionBits + 2) {
      // cvc5 crashes if it has to round without two spare digits.
      var finer = new FloatSort(from.exponentBits, fractionBits + 2);
      return convert(rounding, finer, finer.convert(rounding, from, x));
    }
    return apply(Kind.CONVERT, rounding, from, x);
  }

  /** An integer of any width as a float. */
  public Bits fromInteger(Round rounding, boolean signed, Bits x) {
    var operation =
        new FloatOperation(signed ? Kind.FROM_SIGNED : Kind.FROM_UNSIGNED, rounding, this, this);
    return Bits.make(
        operation,
        width(),
        BigInteger.ZERO,
        List.of(x.resize(signed, Math.max(x.width(), fractionBits + 3))));
  }

  /** Whether {@code x} is a number that fits an integer once its fraction is cut off. */
  public Bits fitsInteger(boolean signed, int integerWidth, Bits x) {
    Bits wide = toInteger(true, integerWidth + 2, x);
    return isNan(x)
        .not()
        .and(wide.isEqualTo(wide.field(0, integerWidth).resize(signed, wide.width())));
  }

  /** Cuts off the fraction. What does not fit gives the nearest integer that does, and a NaN 0. */
  public Bits toInteger(boolean signed, int integerWidth, Bits x) {
    int room = Math.max(integerWidth + fractionBits, exponentBits) + 2;
    Bits power = exponent(x).resize(false, room).subtract(Bits.of(room, bias()));
    Bits isHuge = isInfinite(x).or(power.isLessThan(true, power.constant(integerWidth)).not());
    Bits whole =
        Bits.of(1, 1)
            .above(fraction(x))
            .resize(false, room)
            .shiftLeft(power)
            .field(fractionBits, integerWidth)
            .resize(false, integerWidth + 2);
    Bits size =
        isHuge.choose(Bits.of(whole.width(), BigInteger.ONE.shiftLeft(integerWidth)), whole);
    Bits number = x.sign().choose(size.constant(0).subtract(size), size);
    return isNan(x)
        .or(power.sign())
        .choose(Bits.of(integerWidth, 0), number.clamp(signed, integerWidth));
  }

  /** {@code x} times two to the power of a signed integer of any width. */
  public Bits scale(Round rounding, Bits x, Bits power) {
    // With these exponents every number is normal, before and after.
    var roomy = new FloatSort(exponentBits + 4, fractionBits);
    Bits wide = roomy.convert(rounding, this, x);
    Bits limited =
        power
            .resize(true, Math.max(power.width(), exponentBits + 3))
            .clamp(true, exponentBits + 2)
            .resize(true, roomy.exponentBits);
    Bits scaled = x.sign().above(roomy.exponent(wide).add(limited)).above(roomy.fraction(wide));
    return convert(rounding, roomy, isFinite(x).and(isZero(x).not()).choose(scaled, wide));
  }

  private Bits apply(Kind kind, Round rounding, FloatSort from, Bits... operands) {
    for (Bits operand : operands) {
      if (operand.width() != from.width()) {
        throw new IllegalArgumentException(kind + " of " + operand.width() + " bits as " + from);
      }
    }
    return Bits.make(
        new FloatOperation(kind, rounding, from, this),
        width(),
        BigInteger.ZERO,
        List.of(operands));
  }

  /** The numbers by which SMT-LIB knows the format. */
  String indices() {
    return exponentBits + " " + (fractionBits + 1);
  }
}
