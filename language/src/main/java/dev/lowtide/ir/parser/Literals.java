package dev.lowtide.ir.parser;

import dev.lowtide.ir.Constant.FloatConstant;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.IrType.FloatType;
import dev.lowtide.ir.IrType.IntType;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** Reads the numbers that stand for integers and floats. */
final class Literals {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?[0-9]+\\.[0-9]*(?:[eE][-+]?[0-9]+)?");
  private static final Pattern HEXADECIMAL =
      Pattern.compile("0x[0-9a-fA-F]{1,16}|0x[HR][0-9a-fA-F]{4}");
  private static final Pattern HEXADECIMAL_INTEGER = Pattern.compile("[us]0x[0-9a-fA-F]+");

  private Literals() {}

  /** As in LLVM, a number that is too large for its type wraps around. */
  static IntConstant integer(Cursor in, IntType type) {
    String text = in.at(TokenKind.NUMBER) ? in.content() : in.word();
    if (text.length() > Limits.INTEGER_BITS) {
      throw in.error("the number has more digits than the limit of " + Limits.INTEGER_BITS);
    }
    BigInteger value;
    if (Cursor.isDigits(text, text.startsWith("-") ? 1 : 0)) {
      value = text.length() < 19 ? BigInteger.valueOf(Long.parseLong(text)) : new BigInteger(text);
    } else if (type.bits() == 1 && (text.equals("true") || text.equals("false"))) {
      value = text.equals("true") ? BigInteger.ONE : BigInteger.ZERO;
    } else if (HEXADECIMAL_INTEGER.matcher(text).matches()) {
      value = new BigInteger(text.substring(3), 16);
      if (text.startsWith("s") && value.signum() != 0) {
        value = value.subtract(BigInteger.ONE.shiftLeft(value.bitLength()));
      }
    } else {
      throw in.expected("a value of type " + type);
    }
    in.skip();
    return new IntConstant(type, value);
  }

  static FloatConstant real(Cursor in, FloatType type) {
    String text = in.at(TokenKind.NUMBER) ? in.content() : "";
    boolean hexadecimal = HEXADECIMAL.matcher(text).matches();
    boolean half = text.startsWith("0xH") || text.startsWith("0xR");
    boolean fits = type.bits() == 16 && type.isBrain() == text.startsWith("0xR");
    if (hexadecimal ? half && !fits : !DECIMAL.matcher(text).matches()) {
      throw in.expected("a value of type " + type);
    }
    long bits =
        hexadecimal
            ? Long.parseUnsignedLong(text.substring(half ? 3 : 2), 16)
            : Double.doubleToRawLongBits(Double.parseDouble(text));
    if (!half && type.bits() != 64) {
      bits = narrow(in, bits, type);
    }
    in.skip();
    return new FloatConstant(type, bits);
  }

  /** The text spells a float or half as the double of the same value. */
  private static long narrow(Cursor in, long bits, FloatType type) {
    double value = Double.longBitsToDouble(bits);
    int fractionBits = type.bits() == 32 ? 23 : type.isBrain() ? 7 : 10;
    int dropped = 52 - fractionBits;
    if (Double.isNaN(value)) {
      if (Long.numberOfTrailingZeros(bits) >= dropped) {
        long magnitude = (1L << (type.bits() - 1)) - 1;
        return (bits >>> 63) << (type.bits() - 1) | ((bits >>> dropped) & magnitude);
      }
    } else if (type.isBrain()) {
      int upper = Float.floatToRawIntBits((float) value) >>> 16;
      if ((double) Float.intBitsToFloat(upper << 16) == value) {
        return upper;
      }
    } else if (type.bits() == 32) {
      if ((double) (float) value == value) {
        return Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
      }
    } else {
      short half = Float.floatToFloat16((float) value);
      if ((double) Float.float16ToFloat(half) == value) {
        return Short.toUnsignedLong(half);
      }
    }
    throw in.error("a " + type + " cannot hold this value exactly");
  }
}
