package dev.lowtide.launch;

import dev.lowtide.base.InputException;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.base.SourceLocation;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One {@code [test]} section, or the same given as flags.
 *
 * @param kernel the kernel's name, which a program with one kernel does not need
 * @param arguments by index, or by the key of their port; a buffer that is only expected starts as
 *     zeros
 * @param expectsFailure whether the test passes by not meeting its expectations
 */
public record Launch(
    String name,
    SourceLocation location,
    @Nullable String kernel,
    GridSpec grid,
    NavigableMap<Integer, ArgumentSpec> arguments,
    List<Expectation> expectations,
    boolean expectsFailure) {

  /** A launch from the values of the flags. Sizes are separated by commas or blanks. */
  public static Launch fromFlags(
      String file,
      @Nullable String kernel,
      @Nullable String global,
      @Nullable String local,
      @Nullable String offset,
      List<String> arguments) {
    List<Word> items = sizeWords("--global", global != null ? global : onesFor(local, offset));
    var grid =
        new GridSpec(
            items.size(),
            GridSpec.parseSizes(items, 1),
            local == null ? null : sizes("--local", local, items.size(), 1),
            offset == null ? Size3.ZERO : sizes("--offset", offset, items.size(), 0));
    NavigableMap<Integer, ArgumentSpec> specs = new TreeMap<>();
    int next = 0;
    for (int i = 0; i < arguments.size(); i++) {
      if (isAuto(arguments.get(i))) {
        next++;
        continue;
      }
      List<Word> words = words("--arg " + i, arguments.get(i));
      Optional<ShaderPort> port =
          words.size() > 1 ? ShaderPort.named(words.getFirst().text()) : Optional.empty();
      int key = port.isPresent() ? port.get().key() : next++;
      specs.put(
          key,
          new ArgumentParser(
                  words.subList(port.isPresent() ? 1 : 0, words.size()), Path.of("."), key)
              .input(specs));
    }
    String name = kernel == null ? "launch" : kernel;
    return new Launch(name, SourceLocation.startOf(file), kernel, grid, specs, List.of(), false);
  }

  /** Whether an argument is left to be generated. */
  public static boolean isAuto(String argument) {
    return argument.strip().equalsIgnoreCase("auto");
  }

  /** One work-item, in as many dimensions as the other flags have. */
  private static String onesFor(@Nullable String local, @Nullable String offset) {
    int dimensions =
        Math.max(
            local == null ? 1 : sizeWords("--local", local).size(),
            offset == null ? 1 : sizeWords("--offset", offset).size());
    return "1 ".repeat(Math.min(dimensions, 3));
  }

  private static Size3 sizes(String flag, String value, int dimensions, int otherwise) {
    List<Word> words = sizeWords(flag, value);
    if (words.size() > dimensions) {
      throw words.get(dimensions).error(flag + " has more dimensions than --global");
    }
    return GridSpec.parseSizes(words, otherwise);
  }

  /** The words up to the zeros that piglit's notation puts in unused dimensions. */
  private static List<Word> sizeWords(String flag, String value) {
    List<Word> words = words(flag, value.replace(',', ' '));
    while (words.size() > 1 && words.getLast().is("0")) {
      words.removeLast();
    }
    return words;
  }

  private static List<Word> words(String flag, String value) {
    var start = SourceLocation.startOf("<" + flag + ">");
    List<Word> words = Word.split(value, 0, value.length(), start);
    if (words.isEmpty()) {
      throw new InputException(start, "the value is empty");
    }
    return words;
  }
}
