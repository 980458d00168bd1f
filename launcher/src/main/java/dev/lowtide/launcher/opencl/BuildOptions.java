package dev.lowtide.launcher.opencl;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The options of a build, a compilation or a link.
 *
 * @param text as the client gave them
 * @param words for clang, or those of a link
 */
record BuildOptions(String text, List<String> words) {
  static final BuildOptions NONE = new BuildOptions("", List.of());
  static final String ARGUMENT_INFO = "-cl-kernel-arg-info";

  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\\\.|\\S)++");
  private static final Pattern QUOTING =
      Pattern.compile("\"([^\"]*+)\"|'([^']*+)'|\\\\([\"' \\\\])");
  private static final Pattern OF_COMPILER =
      Pattern.compile("(?s)-[DUI].+|-cl-std=CL\\d\\.\\d|-O[0-3s]|-g|-w|-W[\\w=+-]+");
  private static final Set<String> MATH =
      Set.of(
          "-cl-denorms-are-zero",
          "-cl-no-signed-zeros",
          "-cl-unsafe-math-optimizations",
          "-cl-finite-math-only",
          "-cl-fast-relaxed-math");
  private static final Set<String> COMPILER_FLAGS =
      Set.of(
          "-cl-single-precision-constant",
          "-cl-fp32-correctly-rounded-divide-sqrt",
          "-cl-mad-enable",
          "-cl-strict-aliasing",
          ARGUMENT_INFO);
  private static final String CREATE_LIBRARY = "-create-library";
  private static final String ENABLE_LINK_OPTIONS = "-enable-link-options";

  /** Reads the argument {@code options}, and fails with {@code wrong} at one that is unknown. */
  static BuildOptions forCompiler(Call call, Status wrong) {
    String text = textOf(call);
    List<String> words = new ArrayList<>();
    for (Iterator<String> rest = split(text).iterator(); rest.hasNext(); ) {
      String word = rest.next();
      word += word.matches("-[DUI]") && rest.hasNext() ? rest.next() : "";
      if (word.equals("-cl-opt-disable")) {
        words.add("-O0");
      } else if (OF_COMPILER.matcher(word).matches()
          || MATH.contains(word)
          || COMPILER_FLAGS.contains(word)) {
        words.add(word.startsWith("-I") ? "-I" + workingFolder().resolve(word.substring(2)) : word);
      } else {
        throw wrong.because("options has '{}', which is no option of the compiler", word);
      }
    }
    words.add("-I" + workingFolder());
    return new BuildOptions(text, words);
  }

  /** The options for floats only allow more, so a link may ignore them. */
  static BuildOptions forLinker(Call call) {
    String text = textOf(call);
    List<String> words = split(text);
    for (String word : words) {
      Status.INVALID_LINKER_OPTIONS.unless(
          MATH.contains(word)
              || word.equals(CREATE_LIBRARY)
              || (word.equals(ENABLE_LINK_OPTIONS) && words.contains(CREATE_LIBRARY)),
          "options has '{}', which is no option of this link",
          word);
    }
    return new BuildOptions(text, words);
  }

  boolean createsLibrary() {
    return words.contains(CREATE_LIBRARY);
  }

  private static String textOf(Call call) {
    return call.optional("options") == 0 ? "" : call.string("options");
  }

  /** Splits as a shell does. */
  private static List<String> split(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> QUOTING.matcher(word.group()).replaceAll("$1$2$3"))
        .toList();
  }

  /** The JVM keeps the folder that it started in, but the client may have moved since. */
  private static Path workingFolder() {
    try {
      return Path.of("/proc/self/cwd").toRealPath();
    } catch (IOException e) {
      return Path.of("").toAbsolutePath();
    }
  }
}
