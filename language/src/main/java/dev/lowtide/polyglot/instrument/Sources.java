package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A program's text and its headers, as Truffle's sources. */
public final class Sources {
  private final Source main;
  private final String mainFile;
  private final Map<String, Optional<Source>> byPath = new HashMap<>();

  /** {@code mainFile} is the name that places in {@code main} bear. */
  public Sources(Source main, String mainFile) {
    this.main = main;
    this.mainFile = mainFile;
  }

  /** A source that an editor can find again by its path. */
  public static Source ofFile(String language, String file, String text) {
    return Source.newBuilder(language, text, file).uri(absolute(file).toUri()).build();
  }

  private static Path absolute(String file) {
    return Path.of(file).toAbsolutePath().normalize();
  }

  Source main() {
    return main;
  }

  /** The line of a place in debug information, unless its file cannot be read. */
  Optional<SourceSection> lineAt(SourceLocation place) {
    return byPath
        .computeIfAbsent(place.file(), this::find)
        .map(source -> line(source, place.line()));
  }

  private Optional<Source> find(String path) {
    try {
      if (asClangHasIt(path).equals(asClangHasIt(mainFile))) {
        return Optional.of(main);
      }
      Path file = absolute(path);
      Path name = file.startsWith(absolute("")) ? absolute("").relativize(file) : file;
      return Optional.of(
          ofFile(main.getLanguage(), name.toString(), UserFiles.text(UserFiles.read(file))));
    } catch (InputException | InvalidPathException e) {
      return Optional.empty(); // A #line directive may name anything.
    }
  }

  /** The front end puts a question mark for what a {@code #line} directive cannot hold. */
  private static String asClangHasIt(String file) {
    return absolute(file).toString().replaceAll("[\\\\\"\n]", "?");
  }

  /** A line without the blanks around it. */
  static SourceSection line(Source source, int line) {
    int within = Math.clamp(line, 1, source.getLineCount());
    String text = source.getCharacters(within).toString();
    int indent = text.length() - text.stripLeading().length();
    return source.createSection(source.getLineStartOffset(within) + indent, text.strip().length());
  }
}
