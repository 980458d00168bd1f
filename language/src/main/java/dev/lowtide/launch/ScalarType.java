package dev.lowtide.launch;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenCL C's scalar types. A value is carried as its bits, in the low end of a long. */
public enum ScalarType {
  CHAR(1, 'i'),
  UCHAR(1, 'u'),
  SHORT(2, 'i'),
  USHORT(2, 'u'),
  INT(4, 'i'),
  UINT(4, 'u'),
  LONG(8, 'i'),
  ULONG(8, 'u'),
  HALF(2, 'f'),
  FLOAT(4, 'f'),
  DOUBLE(8, 'f');

  private static final Pattern INTEGER =
      Pattern.compile(
          "([+-]?)(?:0[xX](\\p{XDigit}{1,64})|0([0-7]{1,64})|([1-9]\\d{0,64}|0))"
              + "(?i:ul{0,2}|l{1,2}u?)?");
  private static final Pattern DECIMAL =
      Pattern.compile("(\\d++\\.?+\\d*+|\\.\\d++)(e[+-]?\\d++)?");
  private static final Pattern HEXADECIMAL =
      Pattern.compile("0x(\\p{XDigit}++\\.?+\\p{XDigit}*+|\\.\\p{XDigit}++)(p[+-]?\\d++)?");

  /** C's suffixes of a float. In {@code 0x1f} the last letter is a digit. */
  private static final Pattern SUFFIXED = Pattern.compile("((?:0x[^p]*+p|(?!0x)).*[\\d.])[fhl]");

  private final int size;
  private final char kind;

  ScalarType(int size, char kind) {
    this.size = size;
    this.kind = kind;
  }

  /** In bytes. */
  public int size() {
    return size;
  }

  public boolean isFloat() {
    return kind == 'f';
  }

  /** NumPy's name for the type, without the byte order. */
  String numpyName() {
    return "" + kind + size;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The value at byte {@code offset}. */
  public long read(byte[] bytes, int offset) {
    long bits = 0;
    for (int i = size - 1; i >= 0; i--) {
      bits = bits << 8 | (bytes[offset + i] & 0xff);
    }
    return bits;
  }

  void write(byte[] bytes, int offset, long bits) {
    for (int i = 0; i < size; i++) {
      bytes[offset + i] = (byte) (bits >>> (8 * i));
    }
  }

  /** The value as a launch file would give it. */
  public String format(long bits) {
    if (!isFloat()) {
      return toInteger(bits).toString();
    }
    double value = toDouble(bits);
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    return (this == DOUBLE ? Double.toString(value) : Float.toString((float) value))
        .replace('E', 'e');
  }

  /** The value and its bits. */
  public String describe(long bits) {
    return format(bits) + " (0x" + Long.toHexString(bits) + ")";
  }

  BigInteger toInteger(long bits) {
    BigInteger unsigned = new BigInteger(Long.toUnsignedString(bits));
    boolean negative = kind == 'i' && unsigned.testBit(8 * size - 1);
    return negative ? unsigned.subtract(BigInteger.ONE.shiftLeft(8 * size)) : unsigned;
  }

  double toDouble(long bits) {
    return switch (this) {
      case HALF -> Float.float16ToFloat((short) bits);
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      default -> toInteger(bits).doubleValue();
    };
  }

  /** The bits of a float of this type. As in piglit, a half rounds toward zero. */
  long fromDouble(double value) {
    if (this == DOUBLE) {
      return Double.doubleToRawLongBits(value);
    }
    if (this == FLOAT) {
      return Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
    }
    int nearest = Float.floatToFloat16((float) value) & 0xffff;
    return Math.abs(toDouble(nearest)) > Math.abs(value) ? nearest - 1 : nearest;
  }

  /** The bits of a number in C's notation. An integer wraps around, as piglit's files expect. */
  long parse(Word word) {
    if (isFloat()) {
      return fromDouble(parseFloat(word));
    }
    BigInteger number = parseInteger(word.text());
    if (number == null) {
      throw word.expected("a value of type " + this);
    }
    if (number.bitLength() > (number.signum() < 0 ? 63 : 64)) {
      throw word.error(word.quoted() + " does not fit in 64 bits");
    }
    return number.longValue() & -1L >>> (64 - 8 * size);
  }

  static @Nullable BigInteger parseInteger(String text) {
    Matcher match = INTEGER.matcher(text);
    if (!match.matches()) {
      return null;
    }
    int group = match.group(2) != null ? 2 : match.group(3) != null ? 3 : 4;
    return new BigInteger(
        match.group(1) + match.group(group), group == 2 ? 16 : group == 3 ? 8 : 10);
  }

  static double parseFloat(Word word) {
    String text = word.text().toLowerCase(Locale.ROOT);
    boolean negative = text.startsWith("-");
    String digits = negative || text.startsWith("+") ? text.substring(1) : text;
    Matcher suffixed = SUFFIXED.matcher(digits);
    boolean isSingle = suffixed.matches() && digits.endsWith("f");
    digits = suffixed.matches() ? suffixed.group(1) : digits;
    double magnitude;
    if (digits.equals("nan")) {
      magnitude = Double.NaN;
    } else if (digits.equals("inf") || digits.equals("infinity")) {
      magnitude = Double.POSITIVE_INFINITY;
    } else if (DECIMAL.matcher(digits).matches()) {
      magnitude = isSingle ? Float.parseFloat(digits) : Double.parseDouble(digits);
    } else if (HEXADECIMAL.matcher(digits).matches()) {
      String whole = digits.contains("p") ? digits : digits + "p0";
      magnitude = isSingle ? Float.parseFloat(whole) : Double.parseDouble(whole);
    } else {
      throw word.expected("a number");
    }
    return Math.copySign(magnitude, negative ? -1 : 1);
  }
}
