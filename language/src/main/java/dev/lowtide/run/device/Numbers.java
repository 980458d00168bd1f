package dev.lowtide.run.device;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import java.math.BigInteger;
import java.util.Optional;

/** Converts between a caller's numbers and the bits of the IR's integers and floats. */
public final class Numbers {
  private Numbers() {}

  /** What a value of the type must be, for a message. */
  public static String describe(IrType type) {
    return type instanceof IrType.IntType(int bits)
        ? "an integer that fits in " + bits + (bits == 1 ? " bit" : " bits")
        : "a number";
  }

  /** An integer may be signed or unsigned, and a float is rounded to the nearest. */
  public static Optional<BigInteger> bits(Object value, IrType type, CallerValues caller) {
    return switch (type) {
      case IrType.IntType(int width) ->
          caller
              .integer(value)
              .filter(number -> number.bitLength() <= (number.signum() < 0 ? width - 1 : width))
              .map(
                  number ->
                      number.signum() < 0 ? number.add(BigInteger.ONE.shiftLeft(width)) : number);
      case IrType.FloatType(int width, boolean isBrain) when !isBrain ->
          caller.real(value).map(number -> floatBits(number, width));
      default -> Optional.empty();
    };
  }

  private static BigInteger floatBits(Number number, int width) {
    long bits =
        switch (width) {
          case 16 -> Float.floatToFloat16(number.floatValue()) & 0xffff;
          case 32 -> Integer.toUnsignedLong(Float.floatToRawIntBits(number.floatValue()));
          default -> Double.doubleToRawLongBits(number.doubleValue());
        };
    return bits < 0
        ? BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(63)
        : BigInteger.valueOf(bits);
  }

  public static void write(BigInteger bits, byte[] bytes, int offset, int size) {
    byte[] bigEndian = bits.toByteArray();
    for (int index = 0; index < size; index++) {
      bytes[offset + index] =
          index < bigEndian.length ? bigEndian[bigEndian.length - 1 - index] : 0;
    }
  }

  /** An integer of up to 64 bits, signed, or a float. */
  public static Object read(byte[] bytes, int offset, IrType type) {
    int width = new DataLayout(Gpu.SI).bits(type);
    long bits = 0;
    for (int index = Math.ceilDiv(width, 8) - 1; index >= 0; index--) {
      bits = bits << 8 | (bytes[offset + index] & 0xff);
    }
    if (type instanceof IrType.FloatType) {
      return switch (width) {
        case 16 -> Float.float16ToFloat((short) bits);
        case 32 -> Float.intBitsToFloat((int) bits);
        default -> (Object) Double.longBitsToDouble(bits);
      };
    }
    long signed = width == 1 ? bits & 1 : bits << -width >> -width;
    return width <= 32 ? (Object) (int) signed : (Object) signed;
  }
}
