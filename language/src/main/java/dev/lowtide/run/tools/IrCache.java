package dev.lowtide.run.tools;

import dev.lowtide.base.Digests;
import dev.lowtide.base.InputException;
import dev.lowtide.base.UserFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Keeps one result of clang in the user's cache folder, under a hash of the command, the tools and
 * the source. The entry lists the headers that were read, with their hashes, then an empty line and
 * the IR. A cache that is damaged or cannot be written only costs time.
 */
final class IrCache {
  private static final int HASH_LENGTH = 64;

  private final Path entry;

  IrCache(List<String> command, List<Path> tools, String source) {
    var key = new StringJoiner("\0");
    command.forEach(key::add);
    for (Path tool : tools) {
      key.add(tool.toFile().length() + "@" + tool.toFile().lastModified());
    }
    entry = folder().resolve(hash(key.add(source).toString().getBytes(StandardCharsets.UTF_8)));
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
