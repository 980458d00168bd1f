package dev.lowtide.dag;

/**
 * The bits of a scalar that are certainly zero and certainly one. Of a value wider than 64 bits
 * nothing is known.
 */
public record KnownBits(int width, long zeros, long ones) {
  /** How many operands deep a query looks. */
  static final int MAXIMUM_DEPTH = 6;

  public KnownBits {
    long mask = width > Long.SIZE ? 0 : low(width);
    zeros &= mask;
    ones &= mask;
  }

  /** The low {@code count} bits set. */
  public static long low(int count) {
    return count >= Long.SIZE ? -1L : (1L << count) - 1;
  }

  /** All bits up to the highest one that is set: those from which a carry can reach these. */
  public static long upTo(long bits) {
    return low(Long.SIZE - Long.numberOfLeadingZeros(bits));
  }

  public static KnownBits unknown(int width) {
    return new KnownBits(width, 0, 0);
  }

  public static KnownBits constant(int width, long value) {
    return new KnownBits(width, ~value, value);
  }

  /** What is known of a value that is at most {@code maximum}, both unsigned. */
  public static KnownBits atMost(int width, long maximum) {
    return new KnownBits(width, ~upTo(maximum), 0);
  }

  /** The bits that may be one, which is also the largest possible value. */
  public long maximum() {
    return ~zeros & low(width);
  }

  public boolean isConstant() {
    return width <= Long.SIZE && (zeros | ones) == low(width);
  }

  public boolean isUnknown() {
    return (zeros | ones) == 0;
  }

  public boolean isNonNegative() {
    return leadingZeros() > 0;
  }

  public int leadingZeros() {
    return leading(zeros);
  }

  public int trailingZeros() {
    return Long.numberOfTrailingZeros(~zeros);
  }

  int signBits() {
    return Math.max(1, Math.max(leading(zeros), leading(ones)));
  }

  private int leading(long bits) {
    return width > Long.SIZE ? 0 : Long.numberOfLeadingZeros(~(bits << (Long.SIZE - width)));
  }

  /** What holds for a value that is one of the two. */
  public KnownBits either(KnownBits other) {
    return new KnownBits(width, zeros & other.zeros, ones & other.ones);
  }

  public KnownBits and(KnownBits other) {
    return new KnownBits(width, zeros | other.zeros, ones & other.ones);
  }

  public KnownBits or(KnownBits other) {
    return new KnownBits(width, zeros & other.zeros, ones | other.ones);
  }

  public KnownBits xor(KnownBits other) {
    return new KnownBits(
        width,
        (zeros & other.zeros) | (ones & other.ones),
        (zeros & other.ones) | (ones & other.zeros));
  }

  public KnownBits not() {
    return new KnownBits(width, /* zeros= */ ones, /* ones= */ zeros);
  }

  /**
   * A bit of a sum is known where both operands are, and the least and greatest sums carry alike.
   */
  public KnownBits add(KnownBits other, KnownBits carry) {
    long least = ones + other.ones + carry.ones;
    long greatest = maximum() + other.maximum() + carry.maximum();
    long sameCarries = ~((least ^ ones ^ other.ones) ^ (greatest ^ maximum() ^ other.maximum()));
    long known = (zeros | ones) & (other.zeros | other.ones) & sameCarries;
    return new KnownBits(width, ~least & known, least & known);
  }

  public KnownBits multiply(KnownBits other) {
    int significant = 2 * width - leadingZeros() - other.leadingZeros();
    return new KnownBits(
        width, ~low(significant) | low(trailingZeros() + other.trailingZeros()), 0);
  }

  public KnownBits shiftLeft(int amount) {
    return new KnownBits(width, zeros << amount | low(amount), ones << amount);
  }

  public KnownBits shiftRight(int amount) {
    return new KnownBits(width, zeros >>> amount | ~low(width - amount), ones >>> amount);
  }

  public KnownBits shiftRightArithmetic(int amount) {
    return new KnownBits(
        width,
        Scalars.signExtend(zeros, width) >> amount,
        Scalars.signExtend(ones, width) >> amount);
  }

  /** By an amount that is certainly below the width, as for the next two. */
  public KnownBits shiftLeft(KnownBits amount) {
    if (amount.isConstant()) {
      return shiftLeft((int) amount.ones);
    }
    int significant = width - leadingZeros() + (int) amount.maximum();
    return new KnownBits(width, ~low(significant) | low(trailingZeros() + (int) amount.ones), 0);
  }

  public KnownBits shiftRight(KnownBits amount) {
    return amount.isConstant()
        ? shiftRight((int) amount.ones)
        : atMost(width, maximum() >>> amount.ones);
  }

  public KnownBits shiftRightArithmetic(KnownBits amount) {
    if (amount.isConstant()) {
      return shiftRightArithmetic((int) amount.ones);
    }
    return isNonNegative() ? shiftRight(amount) : unknown(width);
  }

  /** At another width; any new bits are unknown. */
  public KnownBits resize(int newWidth) {
    return new KnownBits(newWidth, zeros, ones);
  }

  public KnownBits zeroExtend(int newWidth) {
    return new KnownBits(newWidth, zeros | ~low(width), ones);
  }

  public KnownBits signExtend(int newWidth) {
    return new KnownBits(
        newWidth, Scalars.signExtend(zeros, width), Scalars.signExtend(ones, width));
  }
}
