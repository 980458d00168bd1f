package dev.lowtide.run;

import dev.lowtide.ir.Mangling;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts an error about clang's IR into the words of the OpenCL source. */
final class SourceWords {
  private static final Pattern SYMBOL = Pattern.compile("@([\\w.$]*\\w)");

  private SourceWords() {}

  static String of(String reason) {
    return SYMBOL
        .matcher(reason)
        .replaceAll(symbol -> Matcher.quoteReplacement(Mangling.sourceName(symbol.group(1))));
  }
}
