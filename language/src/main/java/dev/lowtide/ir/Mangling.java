package dev.lowtide.ir;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The symbols that clang gives to overloaded functions, such as OpenCL's built-in ones. */
public final class Mangling {
  private static final Pattern MANGLED = Pattern.compile("_Z(\\d{1,4})(.+)");

  private Mangling() {}

  /** The name in the source: {@code sqrt} for {@code _Z4sqrtf}. Any other symbol gives itself. */
  public static String sourceName(String symbol) {
    Matcher match = MANGLED.matcher(symbol);
    if (!match.matches()) {
      return symbol;
    }
    int length = Integer.parseInt(match.group(1));
    return length <= match.group(2).length() ? match.group(2).substring(0, length) : symbol;
  }
}
