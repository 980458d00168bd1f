package dev.lowtide.launch;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the sections and lines of piglit's launch format. */
final class LaunchFileParser {
  private static final Pattern SECTION =
      Pattern.compile("\\s*+\\[\\s*+(\\w[\\w ]*+)\\s*+]\\s*+(#.*)?");
  private static final Pattern KNOWN_SECTION =
      Pattern.compile("\\s*+\\[\\s*+(config|test|program source|program binary)\\s*+]\\s*+(#.*)?");
  private static final Pattern BUILD_OPTION = Pattern.compile("(?:[^ \"]++|\"[^\"]*+\"?)++");

  private final Path file;
  private final List<String> lines;
  private final SourceLocation start;
  private final Requirements requirements = new Requirements();
  private final List<LaunchBuilder> tests = new ArrayList<>();
  private final LaunchBuilder defaults;
  private int next;
  private boolean sawConfig;
  private String name;
  private @Nullable Path programFile;
  private @Nullable String programText;
  private List<String> buildOptions = List.of();
  private boolean expectsBuildFailure;

  LaunchFileParser(Path file, String text, SourceLocation start) {
    this.file = file;
    this.lines = text.lines().toList();
    this.start = start;
    this.defaults = new LaunchBuilder(file, start);
    this.name = String.valueOf(file.getFileName());
  }

  LaunchFile parse() {
    while (next < lines.size()) {
      Matcher section = SECTION.matcher(lines.get(next));
      List<Word> words = readLine();
      if (section.matches()) {
        startSection(section.group(1).strip(), words.getFirst());
      } else if (!words.isEmpty()) {
        add(entry(words));
      }
    }
    if (!sawConfig) {
      throw new InputException(start, "the launch has no [config] section");
    }
    List<Launch> launches = new ArrayList<>();
    for (LaunchBuilder test : tests) {
      launches.add(test.build(launches.size() + 1));
    }
    return new LaunchFile(
        name, programFile, programText, buildOptions, expectsBuildFailure, requirements, launches);
  }

  /** The words up to the comment, joined with the next line's where a backslash ends them. */
  private List<Word> readLine() {
    List<Word> words = new ArrayList<>();
    boolean continues = true;
    while (continues && next < lines.size()) {
      String line = lines.get(next);
      int end = line.contains("#") ? line.indexOf('#') : line.length();
      while (end > 0 && Word.isBlank(line.charAt(end - 1))) {
        end--;
      }
      continues = end > 0 && line.charAt(end - 1) == '\\';
      var location =
          new SourceLocation(start.file(), start.line() + next, next == 0 ? start.column() : 1);
      words.addAll(Word.split(line, 0, continues ? end - 1 : end, location));
      next++;
    }
    return words;
  }

  /** Splits at the first colon, which may have blanks on either side or none. */
  private static Entry entry(List<Word> words) {
    Word first = words.getFirst();
    int at = first.text().contains(":") || words.size() == 1 ? 0 : 1;
    Word holder = words.get(at);
    int colon = holder.text().indexOf(':');
    if (colon < 0 || (at == 1 && colon > 0)) {
      throw first.expected("'key: value' or a section such as [test]");
    }
    var key = at == 0 ? new Word(first.text().substring(0, colon), first.location()) : first;
    List<Word> values =
        Word.split(holder.text(), colon + 1, holder.text().length(), holder.location());
    values.addAll(words.subList(at + 1, words.size()));
    if (values.isEmpty()) {
      throw key.error(key.quoted() + " has no value");
    }
    return new Entry(key, values);
  }

  private void startSection(String section, Word place) {
    switch (section) {
      case "config" -> {
        if (sawConfig) {
          throw place.error("there is a [config] section already");
        }
        sawConfig = true;
      }
      case "test" -> {
        if (!sawConfig) {
          throw place.error("a [config] section, even an empty one, comes before the first [test]");
        }
        if (expectsBuildFailure) {
          throw place.error("a program that is expected not to build cannot have tests");
        }
        tests.add(defaults.startTest(place.location()));
      }
      case "program source" -> readProgram(place);
      case "program binary" ->
          throw place.error("put the binary in a file, and name it with program_binary_file");
      default ->
          throw place.error(
              "unknown section [" + section + "]; expected [config], [test] or [program source]");
    }
  }

  private void readProgram(Word place) {
    requireNoProgram(place);
    var text = new StringBuilder("\n".repeat(start.line() - 1 + next));
    while (next < lines.size() && !KNOWN_SECTION.matcher(lines.get(next)).matches()) {
      text.append(lines.get(next++)).append('\n');
    }
    programText = text.toString();
  }

  private void requireNoProgram(Word place) {
    if (programFile != null || programText != null) {
      throw place.error("the launch has a program already");
    }
  }

  private void add(Entry entry) {
    Word key = entry.key();
    if (!sawConfig) {
      throw key.error(key.quoted() + " comes before the [config] section");
    }
    if (!(tests.isEmpty() ? addToConfig(entry) : tests.getLast().addToTest(entry))) {
      throw key.error(
          "unknown key " + key.quoted() + " in " + (tests.isEmpty() ? "[config]" : "[test]"));
    }
  }

  private boolean addToConfig(Entry entry) {
    switch (entry.key().text()) {
      case "name" -> name = entry.text();
      case "expect_build_fail" -> expectsBuildFailure = entry.flag();
      case "build_options" ->
          buildOptions =
              BUILD_OPTION
                  .matcher(entry.text())
                  .results()
                  .map(option -> option.group().replace("\"", ""))
                  .toList();
      case "program_source_file", "program_binary_file" -> {
        requireNoProgram(entry.key());
        SourceLocation location = entry.values().getFirst().location();
        programFile = UserFiles.sibling(file, entry.text().replace("\"", ""), location);
        if (!Files.exists(programFile)) {
          throw new InputException(location, "the program " + programFile + " does not exist");
        }
      }
      default -> {
        return requirements.add(entry) || defaults.addSetting(entry);
      }
    }
    return true;
  }
}
