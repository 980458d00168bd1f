package dev.lowtide.emulator.simd;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.ULT;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Mode;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link Bits} and {@link Floats} for vectors, in those operations that Graal turns into single
 * instructions. Shift amounts are always vectors: Graal 25 fails on two shifts in a row by scalar
 * constants.
 */
public final class Vectors {
  public static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  public static final int WIDTH = INTS.length();

  // Graal has less to inline for a constant than for a call that makes it.
  public static final IntVector ZERO = all(0);
  private static final IntVector ONES = all(-1);
  private static final IntVector SIXTEEN = all(16);
  private static final IntVector THIRTY_ONE = all(31);
  private static final IntVector SIGN = all(Floats.SIGN);
  private static final IntVector EXPONENT = all(0x7f800000);
  private static final FloatVector NAN = constant(Float.NaN);
  private static final IntVector LANE_BITS =
      load(IntStream.range(0, WIDTH).map(lane -> 1 << lane).toArray(), 0);

  private Vectors() {}

  static boolean isNative() {
    return WIDTH == 8 || WIDTH == 16;
  }

  public static IntVector all(int value) {
    return IntVector.broadcast(INTS, value);
  }

  public static IntVector load(int[] row, int first) {
    return IntVector.fromArray(INTS, row, first);
  }

  /** The lanes whose bits are set. */
  public static VectorMask<Integer> lanes(int bits) {
    return all(bits).and(LANE_BITS).compare(NE, ZERO);
  }

  /** A bit for each lane that is not zero. */
  public static long bits(IntVector truth) {
    return truth.compare(NE, ZERO).toLong();
  }

  public static IntVector truth(VectorMask<Integer> condition) {
    return ZERO.blend(ONES, condition);
  }

  public static IntVector floatTruth(VectorMask<Float> condition) {
    return ZERO.reinterpretAsFloats()
        .blend(ONES.reinterpretAsFloats(), condition)
        .reinterpretAsInts();
  }

  public static IntVector equal(IntVector a, IntVector b) {
    return truth(a.compare(EQ, b));
  }

  public static IntVector less(IntVector a, IntVector b) {
    return truth(a.compare(LT, b));
  }

  public static IntVector below(IntVector a, IntVector b) {
    return truth(a.compare(ULT, b));
  }

  public static IntVector xor(IntVector a, IntVector b) {
    return a.lanewise(XOR, b);
  }

  public static IntVector not(IntVector a) {
    return xor(a, ONES);
  }

  public static IntVector select(IntVector mask, IntVector ones, IntVector zeros) {
    return xor(zeros, xor(ones, zeros).and(mask));
  }

  public static IntVector left(IntVector a, IntVector amount) {
    return a.lanewise(LSHL, amount);
  }

  public static IntVector right(IntVector a, IntVector amount) {
    return a.lanewise(LSHR, amount);
  }

  public static IntVector rightSigned(IntVector a, IntVector amount) {
    return a.lanewise(ASHR, amount);
  }

  public static IntVector sign(IntVector a) {
    return a.lanewise(ASHR, THIRTY_ONE);
  }

  /**
   * Whether bit 5 is set: whether a 64-bit shift moves a whole half, or a lane is in the wave's
   * upper half.
   */
  public static IntVector isUpper(IntVector number) {
    return sign(number.lanewise(LSHL, all(26)));
  }

  public static IntVector carry(IntVector a, IntVector b, IntVector carry) {
    return sign(a.and(b).or(a.or(b).and(not(a.add(b).sub(carry)))));
  }

  public static IntVector borrow(IntVector a, IntVector b, IntVector borrow) {
    return sign(not(a).and(b).or(not(xor(a, b)).and(a.sub(b).add(borrow))));
  }

  public static IntVector minUnsigned(IntVector a, IntVector b) {
    return a.blend(b, b.compare(ULT, a));
  }

  public static IntVector maxUnsigned(IntVector a, IntVector b) {
    return a.blend(b, a.compare(ULT, b));
  }

  /** By 16-bit halves, since AVX2 cannot multiply longs. */
  public static IntVector multiplyHighUnsigned(IntVector a, IntVector b) {
    IntVector half = all(0xffff);
    IntVector aHigh = a.lanewise(LSHR, SIXTEEN);
    IntVector bHigh = b.lanewise(LSHR, SIXTEEN);
    IntVector first =
        aHigh.mul(b.and(half)).add(a.and(half).mul(b.and(half)).lanewise(LSHR, SIXTEEN));
    IntVector second = a.and(half).mul(bHigh).add(first.and(half));
    return aHigh.mul(bHigh).add(first.lanewise(LSHR, SIXTEEN)).add(second.lanewise(LSHR, SIXTEEN));
  }

  public static IntVector multiplyHigh(IntVector a, IntVector b) {
    return multiplyHighUnsigned(a, b).sub(sign(a).and(b)).sub(sign(b).and(a));
  }

  public static IntVector low24(IntVector a) {
    return a.and(all(0xffffff));
  }

  public static IntVector signed24(IntVector a) {
    return a.lanewise(LSHL, all(8)).lanewise(ASHR, all(8));
  }

  public static IntVector extractUnsigned(IntVector value, IntVector offset, IntVector width) {
    return right(value, offset).and(not(left(ONES, width)));
  }

  public static IntVector extractSigned(IntVector value, IntVector offset, IntVector width) {
    IntVector unused = ZERO.sub(width);
    return rightSigned(left(rightSigned(value, offset), unused), unused)
        .and(not(equal(width.and(THIRTY_ONE), ZERO)));
  }

  public static IntVector align(IntVector high, IntVector low, IntVector amount) {
    return right(low, amount).or(left(high.add(high), not(amount)));
  }

  public static FloatVector read(IntVector bits, int mode) {
    return ((mode & Mode.SINGLE_DENORMALS_IN) != 0 ? bits : flush(bits)).reinterpretAsFloats();
  }

  public static IntVector write(FloatVector value, int mode) {
    IntVector bits = value.blend(NAN, value.compare(NE, value)).reinterpretAsInts();
    return (mode & Mode.SINGLE_DENORMALS_OUT) != 0 ? bits : flush(bits);
  }

  private static IntVector flush(IntVector bits) {
    return bits.blend(bits.and(SIGN), bits.and(EXPONENT).compare(EQ, ZERO));
  }

  public static FloatVector reciprocal(FloatVector a) {
    return constant(1).div(a);
  }

  public static FloatVector constant(float value) {
    return all(Float.floatToRawIntBits(value)).reinterpretAsFloats();
  }

  public static FloatVector toFloat(IntVector a) {
    return (FloatVector) a.convert(VectorOperators.I2F, 0);
  }

  /** Both halves convert exactly, so their sum rounds once. */
  public static FloatVector unsignedToFloat(IntVector a) {
    return toFloat(a.lanewise(LSHR, SIXTEEN))
        .mul(constant(0x1p16f))
        .add(toFloat(a.and(all(0xffff))));
  }

  /**
   * The mantissa, moved to where its exponent says. That is the magnitude's integer part, if it is
   * below 2^32.
   */
  private static IntVector integerPart(IntVector bits) {
    IntVector exponent = bits.lanewise(LSHR, all(23)).and(all(0xff));
    return right(bits.lanewise(LSHL, all(8)).or(SIGN), all(158).sub(exponent))
        .and(less(all(126), exponent));
  }

  /** Truncates and saturates; NaN gives 0. */
  public static IntVector toUnsigned(IntVector bits) {
    return integerPart(bits).or(less(all(0x4f7fffff), bits)).and(below(bits, all(0x7f800001)));
  }

  public static IntVector toSigned(IntVector bits) {
    IntVector magnitude = bits.and(all(Integer.MAX_VALUE));
    IntVector sign = sign(bits);
    IntVector value =
        select(
            less(magnitude, all(0x4f000000)),
            xor(integerPart(bits), sign).sub(sign),
            xor(sign, all(Integer.MAX_VALUE)));
    return value.and(less(magnitude, all(0x7f800001)));
  }

  public static IntVector truncate(IntVector bits) {
    IntVector exponent = bits.lanewise(LSHR, all(23)).and(all(0xff)).sub(all(127));
    return bits.and(
        select(sign(exponent), SIGN, rightSigned(all(0xff800000), exponent.min(all(23)))));
  }

  /** From 2^23 on, floats are whole numbers, so adding that rounds. */
  public static FloatVector roundToEven(FloatVector value) {
    FloatVector magnitude = value.abs();
    FloatVector rounded =
        magnitude.blend(
            magnitude.add(constant(0x1p23f)).sub(constant(0x1p23f)),
            magnitude.compare(LT, constant(0x1p23f)));
    return rounded
        .reinterpretAsInts()
        .or(value.reinterpretAsInts().and(SIGN))
        .reinterpretAsFloats();
  }
}
