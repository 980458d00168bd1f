package dev.lowtide.polyglot;

import com.oracle.truffle.api.Option;
import dev.lowtide.base.Gpu;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.Build;
import java.util.Optional;
import java.util.stream.Stream;
import org.graalvm.options.OptionCategory;
import org.graalvm.options.OptionKey;
import org.graalvm.options.OptionStability;
import org.graalvm.options.OptionType;
import org.graalvm.options.OptionValues;

/** The options of a context. They mean what the flags of the command line do. */
@Option.Group(LowtideLanguage.ID)
final class LanguageOptions {
  @Option(
      name = "Target",
      help = "The GPU. Default: the triple's, else si.",
      usageSyntax = "si|r600",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Optional<Gpu>> TARGET =
      new OptionKey<>(Optional.empty(), new OptionType<>("target", LanguageOptions::target));

  @Option(
      name = "Executor",
      help = "What kernels run on. Default: emulator.",
      usageSyntax = "emulator|dag|ir",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Configuration.Executor> EXECUTOR =
      new OptionKey<>(
          Configuration.Executor.EMULATOR, new OptionType<>("executor", LanguageOptions::executor));

  @Option(
      name = "Compiler",
      help = "Whose machine code is made. Default: lowtide.",
      usageSyntax = "lowtide|llc-19|<path>",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<String> COMPILER = new OptionKey<>(Build.OUR_COMPILER);

  @Option(
      name = "BuildOptions",
      help = "Options of clang for OpenCL C, separated by blanks.",
      usageSyntax = "<options>",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<String> BUILD_OPTIONS = new OptionKey<>("");

  @Option(
      name = "Threads",
      help = "How many work-groups may run at once. Default: all cores.",
      usageSyntax = "[1, inf)",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Long> THREADS = positive(Runtime.getRuntime().availableProcessors());

  @Option(
      name = "MaxSteps",
      help =
          "How many instructions one wave or work-item may execute. Default: "
              + RunOptions.DEFAULT_MAX_STEPS
              + ".",
      usageSyntax = "[1, inf)",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Long> MAX_STEPS = positive(RunOptions.DEFAULT_MAX_STEPS);

  private LanguageOptions() {}

  static Configuration configuration(OptionValues values) {
    return new Configuration(
        values.get(TARGET),
        Optional.of(values.get(EXECUTOR)).filter(_ -> values.hasBeenSet(EXECUTOR)),
        values.get(COMPILER),
        Stream.of(values.get(BUILD_OPTIONS).split("\\s+", -1))
            .filter(word -> !word.isEmpty())
            .toList());
  }

  static RunOptions forRun(OptionValues values) {
    return new RunOptions(
        Math.clamp(values.get(THREADS), 1, Integer.MAX_VALUE), values.get(MAX_STEPS), false);
  }

  private static Optional<Gpu> target(String name) {
    for (Gpu gpu : Gpu.values()) {
      if (gpu.id().equalsIgnoreCase(name) || gpu.chip().toString().equalsIgnoreCase(name)) {
        return Optional.of(gpu);
      }
    }
    throw new IllegalArgumentException("lowtide.Target must be si or r600, not '" + name + "'");
  }

  private static Configuration.Executor executor(String name) {
    return Stream.of(Configuration.Executor.values())
        .filter(executor -> executor.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "lowtide.Executor must be emulator, dag or ir, not '" + name + "'"));
  }

  private static OptionKey<Long> positive(long otherwise) {
    return new OptionKey<>(
        otherwise,
        new OptionType<>(
            "count",
            text -> {
              try {
                long number = Long.parseLong(text);
                if (number >= 1) {
                  return number;
                }
              } catch (NumberFormatException e) {
                // Refused below, in the same words as 0.
              }
              throw new IllegalArgumentException(
                  "lowtide.Threads and lowtide.MaxSteps must be whole numbers of at least 1, not '"
                      + text
                      + "'");
            }));
  }
}
