package dev.lowtide.emulator.arithmetic;

import static dev.lowtide.emulator.expression.Sort.F32;
import static dev.lowtide.emulator.expression.Sort.I32;

import dev.lowtide.emulator.expression.Expression;

/** Conversions between floats and the bits of halves. */
public final class Halves {
  private Halves() {}

  public static int toHalf(float value) {
    return Float.isNaN(value) ? 0x7e00 : Float.floatToFloat16(value) & 0xffff;
  }

  public static Expression toHalf(Expression value) {
    return Expression.call(I32, Calls.TO_HALF, value);
  }

  public static float fromHalf(int bits) {
    return Float.float16ToFloat((short) bits);
  }

  public static Expression fromHalf(Expression bits) {
    return Expression.call(F32, Calls.FROM_HALF, bits);
  }

  public static Expression toHalfTowardZero(Expression value) {
    Expression nearest = toHalf(value);
    return fromHalf(nearest).abs().gt(value.abs()).select(nearest.minus(1), nearest);
  }

  /** SI's conversion, on bits. A NaN is made quiet, and keeps its sign and top bits. */
  public static Expression narrow(Expression bits) {
    Expression value = Floats.read(bits);
    Expression payload = bits.lshr(16).and(0x8000).or(bits.lshr(13).and(0x3ff));
    return Floats.isNaN(value).select(payload.or(0x7e00), toHalf(value));
  }

  /** The inverse, which keeps a quiet NaN whole. */
  public static Expression widen(Expression bits) {
    Expression value = fromHalf(bits);
    Expression payload = bits.and(0x8000).shl(16).or(bits.and(0x3ff).shl(13));
    return Floats.isNaN(value).select(payload.or(0x7fc00000), Floats.write(value));
  }
}
