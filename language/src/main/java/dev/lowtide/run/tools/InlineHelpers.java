package dev.lowtide.run.tools;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes the functions that are declared {@code inline} private to their program. In C99 such a
 * definition only offers a body to inline, and another file holds the function itself. An OpenCL
 * program has no other file.
 */
final class InlineHelpers {
  /** With this option clang emits a body for each of them, which {@link #internalize} needs. */
  static final String OPTION = "-fgnu89-inline";

  private static final Pattern HINTED =
      Pattern.compile("(?m)^attributes (#\\d+) = \\{[^\"\n]* inlinehint ");
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?m)^define (available_externally )?+(?:hidden |dso_local )++(.* (#\\d+) .*)$");

  private InlineHelpers() {}

  static String internalize(String ir) {
    Set<String> hinted =
        HINTED.matcher(ir).results().map(match -> match.group(1)).collect(Collectors.toSet());
    return DEFINITION
        .matcher(ir)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    (match.group(1) != null || hinted.contains(match.group(3)))
                            && !match.group(2).startsWith("amdgpu_kernel ")
                        ? "define internal " + match.group(2)
                        : match.group()));
  }
}
