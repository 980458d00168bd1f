package dev.lowtide.launcher.opencl;

import dev.lowtide.api.Executor;
import dev.lowtide.api.Options;
import dev.lowtide.api.Target;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * What the flags of {@code lowtide opencl} say. They reach the client's process as variables.
 *
 * @param capture the folder for launch files
 * @param verdicts the file that gets the exit code of each finding. Without one, the driver changes
 *     the process's own exit code.
 */
public record DriverSettings(
    Target target,
    Options options,
    boolean checks,
    Optional<Path> capture,
    Optional<Path> verdicts) {
  /** The variables. An empty one is as good as none. */
  public enum Variable {
    TARGET,
    COMPILER,
    /** One word a line. */
    LLC_ARG,
    RULES,
    ON,
    THREADS,
    MAX_STEPS,
    TOLERANCE,
    CHECK,
    CAPTURE,
    VERDICTS;

    /** Its name in the environment. */
    public String key() {
      return "LOWTIDE_OPENCL_" + name();
    }

    private Optional<String> in(Map<String, String> environment) {
      return Optional.ofNullable(environment.get(key())).filter(value -> !value.isEmpty());
    }
  }

  /**
   * Reads the variables.
   *
   * @throws IllegalArgumentException if one has a wrong value
   */
  public static DriverSettings from(Map<String, String> environment) {
    Options options = Options.defaults().withOutput(DriverSettings::print);
    Target target =
        read(environment, Variable.TARGET, Target.SI, (_, name) -> Target.valueOf(upper(name)));
    options =
        read(environment, Variable.COMPILER, options.withTarget(target), Options::withCompiler);
    options =
        read(
            environment,
            Variable.LLC_ARG,
            options,
            (old, words) -> old.withLlcArguments(words.lines().toList()));
    options =
        read(environment, Variable.RULES, options, (old, files) -> old.withRules(paths(files)));
    options =
        read(
            environment,
            Variable.ON,
            options,
            (old, name) -> old.withExecutor(Executor.valueOf(upper(name))));
    options =
        read(
            environment,
            Variable.THREADS,
            options,
            (old, count) -> old.withThreads(Integer.parseInt(count)));
    options =
        read(
            environment,
            Variable.MAX_STEPS,
            options,
            (old, steps) -> old.withMaxSteps(Long.parseLong(steps)));
    options =
        read(
            environment,
            Variable.TOLERANCE,
            options,
            (old, ulps) -> old.withTolerance(Long.parseLong(ulps)));
    return new DriverSettings(
        target,
        options,
        Variable.CHECK.in(environment).filter(value -> !value.equals("0")).isPresent(),
        Variable.CAPTURE.in(environment).map(Path::of),
        Variable.VERDICTS.in(environment).map(Path::of));
  }

  private static <T> T read(
      Map<String, String> environment, Variable variable, T old, BiFunction<T, String, T> change) {
    Optional<String> value = variable.in(environment);
    try {
      return value.isEmpty() ? old : change.apply(old, value.get());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          variable.key() + " cannot be '" + value.orElse("") + "'", e);
    }
  }

  /** At once, since the JVM flushes nothing when the client exits. */
  private static void print(String text) {
    System.out.writeBytes(text.getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private static List<Path> paths(String files) {
    return Stream.of(files.split(File.pathSeparator, -1)).map(Path::of).toList();
  }
}
