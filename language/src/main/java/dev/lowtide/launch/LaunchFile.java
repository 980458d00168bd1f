package dev.lowtide.launch;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .program_test} file, or the same text at the head of a program.
 *
 * @param programFile the program that {@code program_source_file} or {@code program_binary_file}
 *     names
 * @param programText the {@code [program source]} section, on the lines that it has in the file
 */
public record LaunchFile(
    String name,
    @Nullable Path programFile,
    @Nullable String programText,
    List<String> buildOptions,
    boolean expectsBuildFailure,
    Requirements requirements,
    List<Launch> launches) {

  private static final Pattern HEADER_START = Pattern.compile("/\\*!(?=\\s*[#\\[;])");
  private static final Pattern LINE_COMMENT = Pattern.compile("(?m)^([ \\t]*+);");
  private static final Pattern SECTION = Pattern.compile("\\[\\s*(config|test)\\s*]");

  /** Reads the text of a {@code .program_test} file. */
  public static LaunchFile parse(Path file, String text) {
    return new LaunchFileParser(file, text, SourceLocation.startOf(UserFiles.nameOf(file))).parse();
  }

  /**
   * Reads the header of a program, if it has one: a comment whose text starts and ends with an
   * exclamation mark. In LLVM IR each of its lines is behind a semicolon.
   */
  public static Optional<LaunchFile> parseHeader(Path file, String program) {
    Matcher start = HEADER_START.matcher(program);
    if (!start.find()) {
      return Optional.empty();
    }
    String before = program.substring(0, start.end());
    var location =
        new SourceLocation(
            UserFiles.nameOf(file),
            (int) before.lines().count(),
            start.end() - before.lastIndexOf('\n'));
    int end = program.indexOf("!*/", start.end());
    String header = program.substring(start.end(), end < 0 ? program.length() : end);
    if (!SECTION.matcher(header).find()) {
      return Optional.empty(); // Documentation comments start the same way.
    }
    if (end < 0) {
      throw new InputException(location, "the launch header does not end with '!*/'");
    }
    return Optional.of(
        new LaunchFileParser(file, LINE_COMMENT.matcher(header).replaceAll("$1 "), location)
            .parse());
  }
}
