package dev.lowtide.tests.compiler;

import dev.lowtide.ir.IrType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values of a scalar type at which lowerings go wrong. */
final class EdgeValues {
  private EdgeValues() {}

  static List<BigInteger> of(IrType scalar) {
    return scalar instanceof IrType.FloatType real
        ? floats(real.bits())
        : integers(((IrType.IntType) scalar).bits());
  }

  private static List<BigInteger> integers(int bits) {
    Set<BigInteger> values = new LinkedHashSet<>();
    LongStream.of(0, 1, 2, 3, 7, 10, bits - 1, bits, 31, 32, 33, 100)
        .mapToObj(BigInteger::valueOf)
        .forEach(values::add);
    for (int power : new int[] {7, 15, 20, 24, 31, 32, 53, bits / 2, bits - 1}) {
      LongStream.of(-1, 0, 1)
          .forEach(
              step -> values.add(BigInteger.ONE.shiftLeft(power).add(BigInteger.valueOf(step))));
    }
    Random random = new Random(bits);
    for (int length = bits; length > 0; length -= Math.ceilDiv(bits, 6)) {
      values.add(new BigInteger(length, random));
    }
    // Just over a tie in f32, by a bit that f64 drops.
    values.add(BigInteger.ONE.shiftLeft(60).setBit(36).setBit(0));
    BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
    return values.stream()
        .flatMap(value -> Stream.of(value.mod(modulus), value.negate().mod(modulus)))
        .distinct()
        .toList();
  }

  private static List<BigInteger> floats(int bits) {
    int fraction = bits == 16 ? 10 : bits == 32 ? 23 : 52;
    long infinity = ((1L << (bits - fraction - 1)) - 1) << fraction;
    long one = (infinity >> (fraction + 1)) << fraction;
    long normal = 1L << fraction;
    List<Long> values =
        new ArrayList<>(
            List.of(
                0L,
                1L,
                3L,
                normal - 1,
                normal,
                normal + 1,
                one - normal - 1,
                one - 1,
                one,
                one + 1,
                one + normal - 1,
                infinity - 1,
                infinity,
                infinity + 1,
                infinity + normal / 2));
    for (double number :
        new double[] {
          0.1,
          0.5,
          1.5,
          2,
          2.5,
          3,
          7,
          127.5,
          255,
          32768,
          0x1p23 + 1,
          0x1p31,
          0x1p32,
          0x1p63,
          0x1p100,
          0x1p-70
        }) {
      values.add(
          bits == 16
              ? Float.floatToFloat16((float) number)
              : bits == 32
                  ? Float.floatToIntBits((float) number)
                  : Double.doubleToLongBits(number));
    }
    new Random(bits).longs(8, 0, infinity).forEach(values::add);
    return values.stream()
        .distinct()
        .map(BigInteger::valueOf)
        .flatMap(value -> Stream.of(value, value.setBit(bits - 1)))
        .toList();
  }
}
