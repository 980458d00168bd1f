package dev.lowtide.run.tools;

import dev.lowtide.ir.Mangling;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Edits the IR of libclc's functions so that they are defined for every argument.
 *
 * <p>libclc is written for what the hardware does. It lets signed integers overflow, and it
 * converts floats that no integer holds, indexes a table with some bits of that, and then drops the
 * result. In IR these give poison, and the load is undefined behaviour, which would be put down to
 * the user's kernel. The edits take the promises away, and make the conversions saturate, as the
 * hardware's do.
 */
final class LibclcRepairs {
  /** Part of the key of a cached result, so it must change when the edits do. */
  static final String VERSION = "repairs 2";

  /** The functions that need it on integers or on {@code float}. */
  static final List<String> FUNCTIONS =
      List.of(
          "abs",
          "mad24",
          "mad_sat",
          "mul24",
          "mul_hi",
          "cosh",
          "sinh",
          "exp10",
          "expm1",
          "pow",
          "pown",
          "powr",
          "rootn",
          "half_exp10",
          "half_powr");

  /** Those that need it only on {@code double}, such as {@code exp}, read one of these. */
  private static final List<String> TABLES = List.of("@TWO_TO_JBY64_EP = ", "@PIBITS_TBL = ");

  private static final Pattern DEFINITION =
      Pattern.compile("(?m)^define [^@\n]*@([\\w.$]+)\\(.*\\{\n(?:(?!}).*\n)*+}");
  private static final Pattern PROMISE =
      Pattern.compile(" (?:nsw|nuw|nneg|exact|disjoint|range\\([^)]*\\))(?= )");
  private static final Pattern STRICT_MAGNITUDE = Pattern.compile("(@llvm\\.abs\\..*, i1) true");
  private static final Pattern CONVERSION = Pattern.compile("= (fpto[su]i) (.*) to ([^,\n]+)");

  /** The digits of 2 / pi are read in three blocks of 16 bytes, the last of which overhangs. */
  private static final Pattern DIGITS_OF_PI =
      Pattern.compile("(?m)^(@PIBITS_TBL = .*)\\[158 x i8] (c\".*)\"");

  private LibclcRepairs() {}

  /** Whether optimized IR has a function that needs repair, other than the {@link #FUNCTIONS}. */
  static boolean areNeededBy(String ir) {
    return TABLES.stream().anyMatch(ir::contains);
  }

  /** Repairs what has been linked to {@code program}, before anything is inlined. */
  static String apply(String linked, String program) {
    Set<String> own =
        DEFINITION
            .matcher(program)
            .results()
            .map(match -> match.group(1))
            .collect(Collectors.toSet());
    String repaired =
        DEFINITION
            .matcher(linked)
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        own.contains(match.group(1)) || isExempt(match.group(1))
                            ? match.group()
                            : repair(match.group())));
    return DIGITS_OF_PI
        .matcher(repaired)
        .replaceFirst("$1[176 x i8] $2" + "\\\\00".repeat(18) + "\"");
  }

  /** A conversion out of range is the user's own, and the ranges of the ids help the optimizer. */
  private static boolean isExempt(String symbol) {
    String name = Mangling.sourceName(symbol);
    return name.startsWith("convert_") || name.startsWith("get_");
  }

  private static String repair(String function) {
    String wrapping = PROMISE.matcher(function).replaceAll("");
    return CONVERSION
        .matcher(STRICT_MAGNITUDE.matcher(wrapping).replaceAll("$1 false"))
        .replaceAll("= call $3 @llvm.$1.sat($2)");
  }
}
