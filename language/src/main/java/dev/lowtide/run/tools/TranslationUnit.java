package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.UserFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** OpenCL C that is compiled on its own, with its own options, and may be linked with more. */
public record TranslationUnit(Path file, String text, List<String> options) {
  /** What clang prints for a unit, and whether that includes an error. */
  public record Messages(String text, boolean hasErrors) {}

  /** Drops a byte-order mark and carriage returns, as from a file. */
  public TranslationUnit {
    text = UserFiles.text(text.getBytes(StandardCharsets.UTF_8));
  }

  public Messages messages(Gpu gpu) {
    return clang(gpu, List.of()).messages();
  }

  /**
   * The text with each header in place of its {@code #include}, and lines that keep their numbers.
   *
   * @param headers the texts of those that are no files, by name; they are found first
   */
  public String withHeadersInlined(Gpu gpu, Map<String, String> headers) {
    return clang(gpu, List.of()).inline(headers);
  }

  Clang clang(Gpu gpu, List<String> moreOptions) {
    return new Clang(
        file, text, gpu, Stream.concat(options.stream(), moreOptions.stream()).toList());
  }
}
