package dev.lowtide.run.tools;

import dev.lowtide.base.Digests;
import dev.lowtide.base.InputException;
import dev.lowtide.base.UserFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps one result of clang in the user's cache folder, under a hash of the command, the tools and
 * the source. The entry lists the headers that were read, with their hashes, then an empty line and
 * the IR. A cache that is damaged or cannot be written only costs time.
 *
 * <p>That list cannot tell that a new header now shadows an old one, or that {@code __has_include}
 * has another answer. So a source that may look beyond itself is also preprocessed for the hash.
 */
final class IrCache {
  private static final int HASH_LENGTH = 64;
  private static final Pattern LOOKS_BEYOND =
      Pattern.compile("include|import|embed|__DATE__|__TIME");
  private static final Pattern LINE_SPLICE = Pattern.compile("(\\\\|\\?\\?/)[ \\t]*+\\n");

  private final Path entry;

  IrCache(List<String> command, List<Path> tools, String source) {
    var key = new StringJoiner("\0");
    command.forEach(key::add);
    for (Path tool : tools) {
      key.add(tool.toFile().length() + "@" + tool.toFile().lastModified());
    }
    if (mayLookBeyond(command, source)) {
      key.add(preprocessed(command, source));
    }
    entry = folder().resolve(hash(key.add(source).toString().getBytes(StandardCharsets.UTF_8)));
  }

  private static boolean mayLookBeyond(List<String> command, String source) {
    return Collections.indexOfSubList(command, List.of("-x", "cl")) >= 0
        && Stream.concat(
                Stream.of(LINE_SPLICE.matcher(source).replaceAll("")),
                command.stream().filter(word -> word.startsWith("-D")))
            .anyMatch(LOOKS_BEYOND.asPredicate());
  }

  private static String preprocessed(List<String> command, String source) {
    try (var run = new ToolRun("")) {
      List<String> preprocessing = Stream.concat(command.stream(), Stream.of("-E")).toList();
      return hash(run.run(preprocessing, source.getBytes(StandardCharsets.UTF_8)));
    } catch (InputException e) {
      return String.valueOf(e.getMessage()); // Compiling reports it, under the file's name.
    }
  }

  private static Path folder() {
    String base = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return (base.isEmpty() ? Path.of(home, ".cache") : Path.of(base)).resolve("lowtide", "ir");
  }

  Optional<String> read() {
    try {
      String text = Files.readString(entry);
      int end = text.indexOf("\n\n");
      if (end < HASH_LENGTH
          || !text.startsWith(hash(text.substring(HASH_LENGTH).getBytes(StandardCharsets.UTF_8)))) {
        return Optional.empty();
      }
      for (String line : text.substring(0, end).lines().skip(1).toList()) {
        if (!line.startsWith(hash(Files.readAllBytes(Path.of(line.substring(HASH_LENGTH)))))) {
          return Optional.empty();
        }
      }
      return Optional.of(text.substring(end + 2));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  void write(String ir, List<Path> headers) {
    try {
      var text = new StringBuilder("\n");
      for (Path header : headers) {
        text.append(hash(Files.readAllBytes(header))).append(header).append('\n');
      }
      String body = text.append('\n').append(ir).toString();
      Files.createDirectories(entry.resolveSibling(""));
      UserFiles.write(
          entry,
          (hash(body.getBytes(StandardCharsets.UTF_8)) + body).getBytes(StandardCharsets.UTF_8));
    } catch (IOException | InputException e) {
      // The next run calls clang again.
    }
  }

  private static String hash(byte[] bytes) {
    return Digests.sha256(bytes);
  }
}
