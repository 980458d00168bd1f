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

  private static final Pattern HEADER_START = Pattern.compile("/\\*!(?=[\\s*/]*+[#\\[;])");

  /** What comments have at the start of each line. */
  private static final Pattern MARGIN = Pattern.compile("(?m)^[ \\t]*+(;++|\\*++|//++)");

  private static final Pattern SECTION_LINE =
      Pattern.compile("(?im)^[ \\t;*/!]*+\\[[ \\t]*+(config|test)[ \\t]*+][ \\t]*+(#.*+)?$");
  private static final Pattern SECTION = Pattern.compile("\\[\\s*(config|test)\\s*]");

  /** Reads the text of a {@code .program_test} file. */
  public static LaunchFile parse(Path file, String text) {
    return new LaunchFileParser(file, text, SourceLocation.startOf(UserFiles.nameOf(file))).parse();
  }

  /**
   * Reads the header of a program, if it has one: a comment whose text starts and ends with an
   * exclamation mark. Its lines may be behind a semicolon, a star or two slashes.
   */
  public static Optional<LaunchFile> parseHeader(Path file, String program) {
    Optional<Span> first = header(file, program, 0);
    Optional<Span> second = first.flatMap(found -> header(file, program, found.end));
    if (second.isPresent()) {
      throw new InputException(
          locate(file, program, second.get().start),
          "this is a second launch header; move its [test] sections into the first");
    }
    return first.map(
        found -> {
          String text =
              MARGIN
                  .matcher(program.substring(found.start, found.end))
                  .replaceAll(margin -> " ".repeat(margin.group().length()));
          return new LaunchFileParser(file, text, locate(file, program, found.start)).parse();
        });
  }

  /** The text between a header's marks. */
  private record Span(int start, int end) {}

  private static Optional<Span> header(Path file, String program, int offset) {
    Matcher start = HEADER_START.matcher(program);
    // Searching for plain text is many times as quick.
    for (int from = program.indexOf("/*!", offset); from >= 0 && start.find(from); ) {
      int commentEnd = program.indexOf("*/", start.end());
      from = commentEnd < 0 ? program.length() : commentEnd;
      // Documentation comments start the same way, but have no section.
      if (SECTION.matcher(program).region(start.end(), from).find()) {
        int end = program.indexOf("!*/", start.end());
        if (end < 0) {
          throw new InputException(
              locate(file, program, start.end()), "the launch header does not end with '!*/'");
        }
        return Optional.of(new Span(start.end(), end));
      }
    }
    return Optional.empty();
  }

  /** The first line of a program that looks like a section of a launch, but is in no header. */
  public static Optional<SourceLocation> straySection(Path file, String program) {
    Span header = header(file, program, 0).orElse(new Span(0, 0));
    Matcher line = SECTION_LINE.matcher(program);
    for (int at = program.indexOf('['); at >= 0; ) {
      int start = program.lastIndexOf('\n', at) + 1;
      if ((at < header.start || at >= header.end)
          && line.region(start, program.length()).lookingAt()) {
        return Optional.of(locate(file, program, at));
      }
      int end = program.indexOf('\n', at);
      at = end < 0 ? end : program.indexOf('[', end);
    }
    return Optional.empty();
  }

  private static SourceLocation locate(Path file, String text, int offset) {
    long breaks = text.chars().limit(offset).filter(c -> c == '\n').count();
    return new SourceLocation(
        UserFiles.nameOf(file), (int) breaks + 1, offset - text.lastIndexOf('\n', offset - 1));
  }
}
