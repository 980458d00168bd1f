package dev.lowtide.emulator.arithmetic;

import static dev.lowtide.emulator.expression.Expression.LANE;
import static dev.lowtide.emulator.expression.Expression.ZERO;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;

/** Integer operations that instructions of both GPUs share. */
public final class Bits {
  private Bits() {}

  /** All ones for true, and zero for false. */
  public static Expression mask(Expression truth) {
    return truth.select(-1, 0);
  }

  /** Each bit from {@code ones} where the mask has a one, else from {@code zeros}. */
  public static Expression blend(Expression mask, Expression ones, Expression zeros) {
    return zeros.xor(ones.xor(zeros).and(mask));
  }

  /** Whether a + b, plus one if {@code carry} is true, carries out. */
  public static Expression carry(Expression a, Expression b, Expression carry) {
    return a.plus(b).below(a).or(carry.and(a.plus(b).eq(-1)));
  }

  /** Whether a - b, less one if {@code borrow} is true, borrows. */
  public static Expression borrow(Expression a, Expression b, Expression borrow) {
    return a.below(b).or(borrow.and(a.eq(b)));
  }

  public static Expression minUnsigned(Expression a, Expression b) {
    return a.below(b).select(a, b);
  }

  public static Expression maxUnsigned(Expression a, Expression b) {
    return a.below(b).select(b, a);
  }

  /** Read without its sign, a negative factor is 2^32 too large. */
  public static Expression timesHighSigned(Expression a, Expression b) {
    return a.timesHigh(b).minus(a.ashr(31).and(b)).minus(b.ashr(31).and(a));
  }

  public static Expression low24(Expression value) {
    return value.and(0xffffff);
  }

  public static Expression signed24(Expression value) {
    return signExtend(value, 24);
  }

  /** Copies bit {@code bits - 1} into those above it. */
  public static Expression signExtend(Expression value, int bits) {
    return value.shl(-bits).ashr(-bits);
  }

  /** A value with its sign bit first cleared, then flipped, as asked. */
  public static Expression withSign(
      Expression value, long signBit, boolean absolute, boolean negated) {
    Expression magnitude = absolute ? value.and(~signBit) : value;
    return negated ? magnitude.xor(signBit) : magnitude;
  }

  /**
   * A run of ones. Only five bits of the width and of the offset count, here and in the extracts.
   */
  public static Expression fieldMask(Expression width, Expression offset) {
    return Expression.of(1).shl(width).minus(1).shl(offset);
  }

  public static Expression extractUnsigned(Expression value, Expression offset, Expression width) {
    return value.lshr(offset).and(fieldMask(width, ZERO));
  }

  public static Expression extractSigned(Expression value, Expression offset, Expression width) {
    Expression unused = ZERO.minus(width);
    return width.has(31).select(value.ashr(offset).shl(unused).ashr(unused), ZERO);
  }

  /** The low half of high:low, shifted right by five bits of the amount. */
  public static Expression align(Expression high, Expression low, Expression amount) {
    return amount.has(31).select(low.lshr(amount).or(high.shl(ZERO.minus(amount))), low);
  }

  /** The number of leading zeros, or -1 for zero. */
  public static Expression firstHigh(Expression value) {
    return value.eq(0).select(value.like(-1), value.leadingZeros());
  }

  /** The number of leading copies of the sign bit, itself included, or -1 if all bits are alike. */
  public static Expression firstHighSigned(Expression value) {
    return firstHigh(value.xor(value.ashr(-1)));
  }

  /** The number of trailing zeros, or -1 for zero. */
  public static Expression firstLow(Expression value) {
    return value.eq(0).select(value.like(-1), value.not().and(value.minus(1)).bitCount());
  }

  public static Expression reverse(Expression value) {
    Sort sort = value.sort();
    return Expression.call(sort, sort == Sort.I64 ? Calls.REVERSE_64 : Calls.REVERSE_32, value);
  }

  public static Expression byteAt(Expression value, int index) {
    return value.lshr(8 * index).and(0xff);
  }

  /** The sum of the distances between corresponding bytes. */
  public static Expression byteDistance(Expression a, Expression b) {
    Expression sum = ZERO;
    for (int i = 0; i < 4; i++) {
      sum = sum.plus(byteAt(a, i).minus(byteAt(b, i)).abs());
    }
    return sum;
  }

  /** The mean of corresponding bytes, rounded up where that byte of {@code rounding} is odd. */
  public static Expression byteMean(Expression a, Expression b, Expression rounding) {
    Expression differing = a.xor(b);
    return a.and(b)
        .plus(differing.lshr(1).and(0x7f7f7f7f))
        .plus(differing.and(rounding).and(0x01010101));
  }

  /**
   * How many of the mask's bits belong to lanes below this one, when bit 0 is lane {@code first}.
   */
  public static Expression countBelow(Expression mask, int first) {
    Expression lanes = LANE.minus(first).max(0);
    return mask.and(lanes.gt(31).select(Expression.of(-1), fieldMask(lanes, ZERO))).bitCount();
  }
}
