package dev.lowtide.dag;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * How running nodes carry data. A scalar of up to 64 bits is a {@code Long} and a wider one a
 * {@link BigInteger}, both zero-extended; a float is its raw bits; a vector is an {@code Object[]}.
 */
public final class Scalars {
  private Scalars() {}

  /** The carried form of the low bits of {@code number}. */
  public static Object of(BigInteger number, ValueType type) {
    return type.bits() <= Long.SIZE
        ? (Object) (number.longValue() & type.mask())
        : number.and(ones(type.bits()));
  }

  public static BigInteger unsigned(Object scalar) {
    if (scalar instanceof Long bits) {
      BigInteger number = BigInteger.valueOf(bits);
      return bits < 0 ? number.and(ones(Long.SIZE)) : number;
    }
    return (BigInteger) scalar;
  }

  public static BigInteger signed(Object scalar, int bits) {
    BigInteger number = unsigned(scalar);
    return number.testBit(bits - 1) ? number.subtract(BigInteger.ONE.shiftLeft(bits)) : number;
  }

  public static long signExtend(long value, int bits) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  /** The number whose low {@code count} bits are set. */
  public static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  /** All the bits of a scalar or vector, with element 0 lowest. */
  public static BigInteger pack(Object data, ValueType type) {
    if (!(data instanceof Object[] lanes)) {
      return unsigned(data);
    }
    BigInteger bits = BigInteger.ZERO;
    for (int lane = lanes.length - 1; lane >= 0; lane--) {
      bits = bits.shiftLeft(type.bits()).or(unsigned(lanes[lane]));
    }
    return bits;
  }

  /** The inverse of {@link #pack}. */
  public static Object unpack(BigInteger bits, ValueType type) {
    if (!type.isVector()) {
      return of(bits, type);
    }
    Object[] lanes = new Object[type.lanes()];
    Arrays.setAll(lanes, lane -> of(bits.shiftRight(lane * type.bits()), type));
    return lanes;
  }
}
