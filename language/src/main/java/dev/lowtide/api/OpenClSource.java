package dev.lowtide.api;

import dev.lowtide.run.tools.TranslationUnit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * OpenCL C that is in memory: one translation unit, for {@link Program#link}.
 *
 * @param name the file name that messages give it
 * @param text the source
 * @param options clang's for this unit, as in {@link Options#withClangOptions}
 */
public record OpenClSource(String name, String text, List<String> options) {
  private static final Pattern INCLUDES = Pattern.compile("#.*(include|import)");

  /**
   * What clang prints for a source.
   *
   * @param text its warnings and errors
   * @param hasErrors whether the source does not compile
   */
  public record Messages(String text, boolean hasErrors) {}

  /** Copies the options. */
  public OpenClSource {
    options = List.copyOf(options);
  }

  /**
   * Has clang look at the source.
   *
   * @throws BadInputException if clang is missing, or an option is not allowed
   */
  public Messages messages(Target target) {
    TranslationUnit.Messages messages =
        BadInputException.translating(() -> unit().messages(target.gpu));
    return new Messages(messages.text(), messages.hasErrors());
  }

  /**
   * Returns the source with its headers in it, so that it needs no file and no {@code -I}. Messages
   * keep their files and lines. Conditions are decided, so the result suits only this target.
   *
   * @param headers the texts of headers that are no files, by name
   * @throws BadInputException if a header is missing
   */
  public OpenClSource selfContained(Target target, Map<String, String> headers) {
    return new OpenClSource(
        name,
        INCLUDES.matcher(text).find()
            ? BadInputException.translating(() -> unit().withHeadersInlined(target.gpu, headers))
            : text,
        options.stream().filter(option -> !option.startsWith("-I")).toList());
  }

  TranslationUnit unit() {
    return new TranslationUnit(Path.of(name), text, options);
  }
}
