package dev.lowtide.run;

import dev.lowtide.ir.Printf;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/**
 * One conversion of OpenCL's {@code printf}. Java's formatter cannot stand in: it rounds ties up
 * from a double's shortest decimal, and its {@code %g}, {@code %a} and flags differ from C's.
 *
 * @param precision -1 if there is none
 */
record PrintfFormat(String flags, int width, int precision, String length, char specifier) {
  /** An argument. */
  sealed interface Value {}

  record Text(String text) implements Value {}

  /** A scalar or a vector, as the bits of each lane. */
  record Numbers(boolean areFloats, int bits, List<Long> lanes) implements Value {}

  /** A conversion that is malformed, or that has no argument, stays as it is written. */
  static String format(String format, List<Value> values) {
    Iterator<Value> rest = values.iterator();
    return Printf.CONVERSION
        .matcher(format)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group("specifier").equals("%")
                        ? "%"
                        : rest.hasNext() ? parse(match).apply(rest.next()) : match.group()));
  }

  private static PrintfFormat parse(MatchResult match) {
    String precision = match.group("precision");
    return new PrintfFormat(
        match.group("flags"),
        Integer.parseInt("0" + match.group("width")),
        precision == null ? -1 : Integer.parseInt("0" + precision),
        match.group("length"),
        match.group("specifier").charAt(0));
  }

  private String apply(Value value) {
    return switch (value) {
      case Text(String text) ->
          pad(
              "",
              precision < 0 ? text : text.substring(0, Math.min(precision, text.length())),
              false);
      case Numbers numbers ->
          numbers.lanes().stream()
              .map(lane -> lane(numbers, lane))
              .collect(Collectors.joining(","));
    };
  }

  /** C leaves an argument of the wrong type undefined. Here its value is converted. */
  private String lane(Numbers type, long bits) {
    long integer = bits << (64 - type.bits()) >> (64 - type.bits());
    double real =
        !type.areFloats()
            ? (double) integer
            : switch (type.bits()) {
              case 16 -> Float.float16ToFloat((short) bits);
              case 32 -> Float.intBitsToFloat((int) bits);
              default -> Double.longBitsToDouble(bits);
            };
    String text =
        switch (specifier) {
          case 'c' -> pad("", Character.toString((int) (bits & 0xff)), false);
          case 'p', 's' -> pad("0x", Long.toHexString(bits), false);
          case 'd', 'i', 'o', 'u', 'x', 'X' ->
              integer(type.areFloats() ? (long) real : integer, integerBits(type));
          default -> real(real, type.areFloats() ? bits >> (type.bits() - 1) != 0 : integer < 0);
        };
    return Character.isUpperCase(specifier) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private int integerBits(Numbers type) {
    return switch (length) {
      case "hh" -> 8;
      case "h" -> 16;
      case "", "hl" -> type.lanes().size() > 1 ? type.bits() : 32;
      default -> type.bits();
    };
  }

  private String integer(long value, int bits) {
    boolean signed = specifier == 'd' || specifier == 'i';
    long top = value << (64 - bits);
    long magnitude = signed ? Math.abs(top >> (64 - bits)) : top >>> (64 - bits);
    int radix = specifier == 'o' ? 8 : specifier == 'x' || specifier == 'X' ? 16 : 10;
    String digits = magnitude == 0 && precision == 0 ? "" : Long.toUnsignedString(magnitude, radix);
    digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    if (has('#') && radix == 8 && !digits.startsWith("0")) {
      digits = "0" + digits;
    }
    String prefix = signed ? sign(top < 0) : has('#') && radix == 16 && magnitude != 0 ? "0x" : "";
    return pad(prefix, digits, precision < 0);
  }

  private String real(double value, boolean negative) {
    if (!Double.isFinite(value)) {
      return pad(sign(negative), Double.isNaN(value) ? "nan" : "inf", false);
    }
    var exact = new BigDecimal(Math.abs(value));
    int digits = precision < 0 ? 6 : precision;
    return switch (Character.toLowerCase(specifier)) {
      case 'f' -> pad(sign(negative), fixed(exact, digits), true);
      case 'e' -> pad(sign(negative), scientific(exact, digits), true);
      case 'g' -> pad(sign(negative), general(exact, Math.max(digits, 1)), true);
      default -> pad(sign(negative) + "0x", hexadecimal(Math.abs(value)), true);
    };
  }

  private String fixed(BigDecimal value, int decimals) {
    return value.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        + (decimals == 0 && has('#') ? "." : "");
  }

  private String scientific(BigDecimal value, int decimals) {
    int exponent = exponent(value, decimals + 1);
    return fixed(value.movePointLeft(exponent), decimals)
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private String general(BigDecimal value, int digits) {
    int exponent = exponent(value, digits);
    String text =
        exponent < -4 || exponent >= digits
            ? scientific(value, digits - 1)
            : fixed(value, digits - 1 - exponent);
    return has('#') || !text.contains(".") ? text : text.replaceFirst("\\.?0*(?=e|$)", "");
  }

  /** The power of ten of the first digit, once the value is rounded to so many digits. */
  private static int exponent(BigDecimal value, int digits) {
    BigDecimal rounded = value.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    return value.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
  }

  private String hexadecimal(double value) {
    int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
    int kept = precision < 0 ? 13 : Math.min(precision, 13);
    long significand = (long) Math.rint(Math.scalb(value, 4 * kept - exponent));
    String all = String.format(Locale.ROOT, "%0" + (kept + 1) + "x", significand);
    String fraction =
        precision < 0
            ? all.substring(1).replaceFirst("0+$", "")
            : all.substring(1) + "0".repeat(precision - kept);
    return all.charAt(0)
        + (fraction.isEmpty() && !has('#') ? "" : ".")
        + fraction
        + String.format(Locale.ROOT, "p%+d", exponent);
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private String pad(String prefix, String body, boolean mayUseZeros) {
    int missing = Math.max(0, width - prefix.length() - body.length());
    if (has('-')) {
      return prefix + body + " ".repeat(missing);
    }
    return mayUseZeros && has('0')
        ? prefix + "0".repeat(missing) + body
        : " ".repeat(missing) + prefix + body;
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }
}
