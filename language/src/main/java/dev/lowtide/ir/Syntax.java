package dev.lowtide.ir;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** The spelling of names, strings, floats, flags and attributes. */
public final class Syntax {
  private static final Pattern BARE_NAME = Pattern.compile("[-a-zA-Z$._][-a-zA-Z$._0-9]*|[0-9]+");

  private Syntax() {}

  static String keyword(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String name(String name) {
    return BARE_NAME.matcher(name).matches() ? name : quote(name);
  }

  public static String global(String name) {
    boolean number = !name.isEmpty() && Character.isDigit(name.charAt(0));
    return "@" + (number ? quote(name) : name(name));
  }

  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b >= ' ' && b <= '~' && b != '"' && b != '\\') {
        quoted.append((char) b);
      } else {
        quoted.append('\\').append(HexFormat.of().withUpperCase().toHexDigits(b));
      }
    }
    return quoted.append('"').toString();
  }

  /** A float is written as the double of the same value; a NaN keeps its payload at the top. */
  public static String real(Constant.FloatConstant constant) {
    long bits = constant.bits();
    if (constant.type().bits() == 16) {
      return String.format("0x%c%04X", constant.type().isBrain() ? 'R' : 'H', bits & 0xffff);
    }
    if (constant.type().bits() == 32) {
      float value = Float.intBitsToFloat((int) bits);
      bits =
          Float.isNaN(value)
              ? (bits >> 31) << 63 | 0x7ffL << 52 | (bits & 0x7fffff) << 29
              : Double.doubleToRawLongBits(value);
    }
    return String.format("0x%016X", bits);
  }

  static String flags(Flags flags) {
    StringBuilder text = new StringBuilder();
    for (Flag flag : Flag.values()) {
      if (flags.has(flag)) {
        text.append(' ').append(keyword(flag));
      }
    }
    return text.toString();
  }

  static String alignment(int alignment) {
    return alignment == 0 ? "" : ", align " + alignment;
  }

  static String ordering(MemoryAccess.Ordering ordering, String scope) {
    if (ordering == MemoryAccess.Ordering.NOT_ATOMIC) {
      return "";
    }
    return (scope.isEmpty() ? " " : " syncscope(" + quote(scope) + ") ") + keyword(ordering);
  }

  public static String attributes(Parameter.Attributes attributes) {
    StringBuilder text = new StringBuilder();
    for (Parameter.Kind kind : Parameter.Kind.values()) {
      if (attributes.has(kind)) {
        text.append(' ').append(keyword(kind));
        text.append(
            switch (kind) {
              case BYVAL, BYREF, SRET -> "(" + attributes.pointee() + ")";
              default -> "";
            });
      }
    }
    return attributes.alignment() == 0
        ? text.toString()
        : text + " align " + attributes.alignment();
  }

  /** What stands between {@code define} or {@code call} and the parenthesis. */
  public static String head(IrFunction function) {
    String convention = function.callingConvention();
    return (convention.isEmpty() ? "" : " " + convention)
        + attributes(function.returnAttributes())
        + " "
        + function.returnType()
        + " "
        + global(function.name());
  }
}
