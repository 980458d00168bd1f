package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.Floats;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The circular functions from their series. The hardware's sine is good to an absolute error only,
 * and for small angles.
 */
public final class TrigonometryRules {
  /** The bits of 2 / pi that the largest double needs. */
  static final int TABLE_BITS = 1280;

  static final BigInteger TWO_OVER_PI = twoOverPi();

  /**
   * An angle as so many quarter turns, of which the low two bits count, plus at most an eighth of a
   * turn.
   */
  private record Reduced(Value quarters, Sum rest) {}

  private TrigonometryRules() {}

  /** Machin's formula, pi / 4 = 4 atan(1/5) - atan(1/239), with guard bits. */
  private static BigInteger twoOverPi() {
    int precision = TABLE_BITS + 64;
    BigInteger quarterPi =
        inverseCotangent(5, precision).shiftLeft(2).subtract(inverseCotangent(239, precision));
    return BigInteger.ONE.shiftLeft(precision + TABLE_BITS - 1).divide(quarterPi);
  }

  private static BigInteger inverseCotangent(long x, int precision) {
    BigInteger total = BigInteger.ZERO;
    BigInteger power = BigInteger.ONE.shiftLeft(precision).divide(BigInteger.valueOf(x));
    for (int odd = 1; power.signum() != 0; odd += 2) {
      total = total.add(power.divide(BigInteger.valueOf(odd)));
      power = power.divide(BigInteger.valueOf(-x * x));
    }
    return total;
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.sin-cos-tan",
      identity =
          "take out the quarter turns exactly; each swaps sine and cosine, and a half turn negates them")
  static @Nullable Value circular(ElementaryNode node, Builder b) {
    ElementaryNode.Kind kind = node.attributes();
    if (kind != ElementaryNode.Kind.SIN
        && kind != ElementaryNode.Kind.COS
        && kind != ElementaryNode.Kind.TAN) {
      return null;
    }
    Value size = b.floatAbsolute(node.x());
    Reduced angle = reduce(b, size);
    Value high = angle.rest().high();
    Value low = angle.rest().low();
    Value square = b.floatMultiply(high, high);
    int terms = node.type() == ValueType.F32 ? 5 : 9;
    Value odd =
        Sum.series(b, square, terms - 1, n -> (n % 2 == 0 ? -1 : 1) / Sum.factorial(2 * n + 3));
    Value even =
        Sum.series(b, square, terms, n -> (n % 2 == 0 ? -1 : 1) / Sum.factorial(2 * n + 2));
    Value sine = b.floatAdd(high, b.fusedMultiplyAdd(b.floatMultiply(square, odd), high, low));
    Value cosine =
        b.floatAdd(
            b.floatConstant(node.type(), 1),
            b.fusedMultiplyAdd(square, even, b.floatNegate(b.floatMultiply(high, low))));

    Value quarters =
        kind == ElementaryNode.Kind.COS ? b.add(angle.quarters(), b.i32(1)) : angle.quarters();
    Value swapped = b.compare(Condition.NE, b.and(quarters, 1), 0);
    Value result = b.select(swapped, cosine, sine);
    Value negated = swapped;
    if (kind == ElementaryNode.Kind.TAN) {
      result = b.floatDivide(result, b.select(swapped, sine, cosine));
    } else {
      negated = b.compare(Condition.NE, b.and(quarters, 2), 0);
    }
    if (kind != ElementaryNode.Kind.COS) {
      negated = b.xor(negated, b.compare(Condition.SLT, b.bitsOf(node.x()), 0));
    }
    result = b.select(negated, b.floatNegate(result), result);
    return b.select(
        b.compareFloat(Condition.FOLT, size, Double.POSITIVE_INFINITY),
        result,
        b.floatConstant(node.type(), Double.NaN));
  }

  /**
   * Payne and Hanek's reduction. With x = m * 2^e, the bits of 2 / pi above a window add whole
   * turns, and those below it too little to matter. The product with the window has two bits before
   * its point.
   */
  private static Reduced reduce(Builder b, Value x) {
    int digits = Floats.fractionBits(x.bits()) + 1;
    int bias = Floats.bias(x.bits());
    ValueType window = ValueType.integer(3 * x.bits());
    int tableBits = bias + 1 - digits + window.bits() - 2;
    Value table =
        b.constant(
            ValueType.integer(bias + 1 + window.bits()),
            TWO_OVER_PI.shiftRight(TABLE_BITS - tableBits));
    Value place = b.subtract(b.i32(bias + 1), FloatPartNode.exponent(b, x));
    Value significand =
        b.or(
            b.extendLow(Extension.ZERO, b.bitsOf(x), digits - 1),
            b.constant(x.type().asInteger(), 1L << (digits - 1)));
    Value product =
        b.multiply(
            b.zeroExtend(significand, window), b.truncate(b.shiftRight(table, place), window));
    Value top = b.truncate(b.shiftRight(product, window.bits() - 32), ValueType.I32);
    Value quarters = b.shiftRight(b.add(top, b.i32(1 << 29)), 30);

    // Up to 62 leading bits of the fraction cancel in a double, and 30 in a float. Each piece
    // converts exactly.
    int piece = Math.min(digits, 32);
    Sum turns = Sum.of(b, b.floatConstant(x.type(), 0));
    for (int taken = piece; taken <= 2 * x.bits() + 8; taken += piece) {
      boolean isFirst = taken == piece;
      Value bits =
          b.extendLow(
              Extension.of(isFirst),
              b.truncate(b.shiftRight(product, window.bits() - 2 - taken), ValueType.I32),
              piece);
      Value part =
          b.floatMultiply(b.integerToFloat(isFirst, bits, x.type()), Math.scalb(1.0, -taken));
      turns = isFirst ? Sum.of(b, part) : turns.plus(b, part);
    }
    Sum rest = turns.times(b, Sum.constant(b, x.type(), Sum.HALF_PI));
    Value isSmall = b.compareFloat(Condition.FOLT, x, Math.PI / 4);
    return new Reduced(
        b.select(isSmall, b.i32(0), quarters),
        new Sum(
            b.select(isSmall, x, rest.high()),
            b.select(isSmall, b.floatConstant(x.type(), 0), rest.low())));
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.atan",
      identity =
          "atan x = pi/4 + atan((x - 1) / (x + 1)) = pi/2 + atan(-1 / x), and one of the three operands is at most 1/2")
  static @Nullable Value inverseTangent(ElementaryNode node, Builder b) {
    if (node.attributes() != ElementaryNode.Kind.ATAN) {
      return null;
    }
    Value x = b.floatAbsolute(node.x());
    Value one = b.floatConstant(x.type(), 1);
    Value isSmall = b.compareFloat(Condition.FOLT, x, 0.5);
    Value isLarge = b.compareFloat(Condition.FOGT, x, 2);
    Value quotient =
        b.floatDivide(
            b.select(isLarge, b.floatNegate(one), b.floatSubtract(x, one)),
            b.select(isLarge, x, b.floatAdd(x, one)));
    Value t = b.select(isSmall, x, quotient);
    Value quarters =
        b.select(
            isSmall,
            b.floatConstant(x.type(), 0),
            b.select(isLarge, one, b.floatConstant(x.type(), 0.5)));
    Sum start = Sum.constant(b, x.type(), Sum.HALF_PI).times(b, quarters);
    Value square = b.floatMultiply(t, t);
    Value series =
        Sum.series(
            b,
            square,
            x.type() == ValueType.F32 ? 10 : 24,
            n -> (n % 2 == 0 ? -1.0 : 1.0) / (2 * n + 3));
    Value tail = b.fusedMultiplyAdd(b.floatMultiply(square, series), t, start.low());
    return b.copySign(b.floatAdd(start.high(), b.floatAdd(t, tail)), node.x());
  }
}
