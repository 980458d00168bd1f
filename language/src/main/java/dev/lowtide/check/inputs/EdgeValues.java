package dev.lowtide.check.inputs;

import java.math.BigInteger;
import java.util.Random;

/** Random numbers, many of them where arithmetic changes its behaviour. */
public final class EdgeValues {
  private static final int[] SEAMS = {7, 8, 15, 16, 23, 24, 31, 32, 63, 64};

  private EdgeValues() {}

  /** The bits of an integer. */
  public static BigInteger integer(Random random, int bits) {
    BigInteger top = BigInteger.ONE.shiftLeft(bits - 1);
    BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1);
    BigInteger number =
        switch (random.nextInt(12)) {
          case 0 -> near;
          case 1 -> top.add(near);
          case 2 -> BigInteger.valueOf(random.nextInt(70));
          case 3 -> signed(random, BigInteger.ONE.shiftLeft(random.nextInt(bits)).add(near));
          case 4 ->
              signed(
                  random,
                  BigInteger.ONE.shiftLeft(SEAMS[random.nextInt(SEAMS.length)] % bits).add(near));
          case 5 -> BigInteger.valueOf(random.nextInt(17) - 8);
          case 6, 7 -> signed(random, new BigInteger(1 + random.nextInt(bits), random));
          case 8 -> nearTie(random, bits).add(near);
          default -> new BigInteger(bits, random);
        };
    return number.and(top.shiftLeft(1).subtract(BigInteger.ONE));
  }

  /** Halfway between two floats, where a conversion must round to even, and only once. */
  private static BigInteger nearTie(Random random, int bits) {
    int digits = bits > 54 && random.nextInt(4) == 0 ? 54 : bits > 25 ? 25 : Math.min(bits, 12);
    return new BigInteger(digits, random)
        .setBit(digits - 1)
        .setBit(0)
        .shiftLeft(random.nextInt(bits - digits + 1));
  }

  private static BigInteger signed(Random random, BigInteger magnitude) {
    return random.nextInt(3) == 0 ? magnitude.negate() : magnitude;
  }

  /** The bits of a float. A NaN is quiet, since IR does not say what a signalling one does. */
  public static long real(Random random, int bits) {
    int digits = bits == 16 ? 10 : bits == 32 ? 23 : 52;
    long infinity = ((1L << (bits - 1)) - 1) >> digits << digits;
    long smallestNormal = 1L << digits;
    int near = random.nextInt(3) - 1;
    long magnitude =
        switch (random.nextInt(16)) {
          case 0, 1 -> 0;
          case 2 -> infinity - random.nextInt(2);
          case 3 -> infinity | smallestNormal >> 1;
          case 4 ->
              random.nextBoolean()
                  ? smallestNormal + near
                  : 1 + (random.nextLong(smallestNormal) >> random.nextInt(digits));
          case 5 -> encode(1, bits) + near;
          case 6 -> encode(Math.scalb(1.0, SEAMS[random.nextInt(SEAMS.length)]), bits) + near;
          case 7 -> encode(random.nextInt(8) + 0.5, bits) + near;
          case 8 -> encode(random.nextInt(20), bits);
          case 9, 10 -> random.nextLong(infinity);
          case 11, 12 ->
              encode(Math.scalb(random.nextDouble(), random.nextInt(bits == 16 ? 16 : 66)), bits);
          default -> encode(4 * random.nextDouble(), bits);
        };
    boolean signals = magnitude > infinity && (magnitude & smallestNormal >> 1) == 0;
    return (signals ? infinity : magnitude) | (random.nextBoolean() ? 1L << (bits - 1) : 0);
  }

  /** The bits of the nearest float of that width. */
  public static long encode(double number, int bits) {
    return switch (bits) {
      case 16 -> Float.floatToFloat16((float) number) & 0xffff;
      case 32 -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) number));
      default -> Double.doubleToRawLongBits(number);
    };
  }

  /** The float of that width with these bits. */
  public static double decode(long value, int bits) {
    return switch (bits) {
      case 16 -> Float.float16ToFloat((short) value);
      case 32 -> Float.intBitsToFloat((int) value);
      default -> Double.longBitsToDouble(value);
    };
  }

  /** Writes the low bytes of a number, the lowest first. */
  public static void write(byte[] bytes, int offset, int size, BigInteger number) {
    long word = 0;
    for (int index = 0; index < size; index++) {
      word = index % Long.BYTES == 0 ? number.shiftRight(8 * index).longValue() : word >>> 8;
      bytes[offset + index] = (byte) word;
    }
  }
}
