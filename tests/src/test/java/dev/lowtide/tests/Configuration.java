package dev.lowtide.tests;

import dev.lowtide.api.Executor;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One way to run a kernel: a target, an executor and, for the emulator, whose code. */
public record Configuration(Target target, Executor executor, String compiler) {
  private static final String OURS = "lowtide";

  /** Every way that the file tests and the benchmark kernels are run with no outside compiler. */
  public static List<Configuration> ours() {
    return Stream.of(Target.values())
        .flatMap(
            target ->
                Stream.of(Executor.values())
                    .map(executor -> new Configuration(target, executor, OURS)))
        .toList();
  }

  /** The emulator on llc's code. */
  public static List<Configuration> llc() {
    return Stream.of(Target.values())
        .map(target -> new Configuration(target, Executor.EMULATOR, "llc-19"))
        .toList();
  }

  public static List<Configuration> all() {
    return Stream.concat(ours().stream(), llc().stream()).toList();
  }

  /** Loads a file, or skips the test if a tool is missing. */
  public Program load(Path file) {
    if (!compiler.equals(OURS)) {
      OutsideTools.requireProgram(compiler);
    }
    if (file.toString().endsWith(".cl")) {
      OutsideTools.requireOpenCl();
    }
    return Program.load(
        file, Options.defaults().withTarget(target).withExecutor(executor).withCompiler(compiler));
  }

  @Override
  public String toString() {
    return target.id()
        + " on "
        + executor.name().toLowerCase(Locale.ROOT)
        + (compiler.equals(OURS) ? "" : " with " + compiler);
  }
}
