package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.Executor;
import dev.lowtide.api.Lowtide;
import dev.lowtide.api.OpenClSource;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import dev.lowtide.launcher.opencl.DriverSettings;
import dev.lowtide.launcher.opencl.DriverSettings.Variable;
import dev.lowtide.launcher.opencl.Shim;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "opencl",
    description = {
      "Run an OpenCL program with Lowtide as its only platform.",
      "The exit code is the program's. If that is 0, it is the code of what Lowtide found."
    },
    footer = "%nExample:%n  lowtide opencl --check -- python3 examples/opencl/differences.py")
final class OpenClCommand implements Job {
  @Parameters(paramLabel = "PROGRAM", description = "The program and its arguments.")
  List<String> program = new ArrayList<>();

  @Option(
      names = "--check",
      description = "Check every launch as check does, and explain every failed call.")
  boolean check;

  @Option(
      names = "--capture",
      paramLabel = "FOLDER",
      description = "Save each launch as a launch file; with --check, those that do not match.")
  @Nullable Path capture;

  @Option(
      names = "--env",
      description = "Run nothing, and print the variables that do the same for a whole shell.")
  boolean printsVariables;

  @Option(
      names = "--target",
      paramLabel = "si|r600",
      converter = BuildFlags.TargetName.class,
      description = "The GPU; tahiti and cypress mean the same. Default: si.")
  Target target = Target.SI;

  @Mixin CompilerFlags compiler = new CompilerFlags();

  @Option(
      names = "--on",
      paramLabel = "emulator|dag|ir",
      description = "What runs the kernels. Default: emulator.")
  @Nullable Executor executor;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many work-groups at once. Default: all cores.")
  @Nullable Integer threads;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description =
          "How many instructions a wave or work-item may execute. Default: "
              + Options.DEFAULT_MAX_STEPS
              + ".")
  @Nullable Long maxSteps;

  @Option(
      names = "--tolerance",
      paramLabel = "ULPS",
      description =
          "How far a float may be off where the IR gives no bound. Further is a mismatch.")
  @Nullable Long tolerance;

  private int programStatus;

  @Override
  public ExitCode run(Terminal terminal) {
    if (printsVariables != program.isEmpty()) {
      throw new UsageException(
          printsVariables ? "--env runs no program" : "name a program to run, or give --env");
    }
    Map<String, String> variables = settings();
    requireUsable(DriverSettings.from(variables));
    try {
      variables.put("OCL_ICD_VENDORS", Shim.folder().toString());
    } catch (IOException e) {
      throw new UsageException("cannot build the OpenCL driver: " + e.getMessage());
    }
    variables.put("OCL_ICD_FILENAMES", "");
    variables.put("LD_PRELOAD", preloaded());
    if (printsVariables) {
      variables.forEach(
          (name, value) ->
              terminal.print(
                  value.isEmpty() ? "unset " + name : "export " + name + "=" + quoted(value)));
      return ExitCode.OK;
    }
    return runProgram(variables);
  }

  /** The program's own, if it is not 0. */
  @Override
  public int status(ExitCode code) {
    return programStatus != 0 ? programStatus : code.number;
  }

  /** Every variable of the driver. Those that must not be set are empty. */
  private Map<String, String> settings() {
    compiler.requireFit();
    if (capture != null) {
      try {
        Files.createDirectories(capture);
      } catch (IOException e) {
        throw new UsageException(capture, "cannot make this folder");
      }
    }
    Map<String, String> variables = new LinkedHashMap<>();
    for (Variable variable : Variable.values()) {
      Object value =
          switch (variable) {
            case TARGET -> target.id();
            case COMPILER ->
                compiler.isOurs()
                    ? null
                    : compiler.name.contains("/")
                        ? Path.of(compiler.name).toAbsolutePath()
                        : compiler.name;
            case LLC_ARG -> String.join("\n", compiler.llcArguments);
            case RULES ->
                compiler.rules.stream()
                    .map(file -> file.toAbsolutePath().toString())
                    .collect(Collectors.joining(File.pathSeparator));
            case ON -> executor == null ? null : executor.name().toLowerCase(Locale.ROOT);
            case THREADS -> threads == null ? null : CheckFlags.atLeast(1, threads, "--threads");
            case MAX_STEPS ->
                maxSteps == null ? null : CheckFlags.atLeast(1, maxSteps, "--max-steps");
            case TOLERANCE ->
                tolerance == null ? null : CheckFlags.atLeast(0, tolerance, "--tolerance");
            case CHECK -> check ? "1" : null;
            case CAPTURE -> capture == null ? null : capture.toAbsolutePath();
            case VERDICTS -> null;
          };
      variables.put(variable.key(), value == null ? "" : value.toString());
    }
    return variables;
  }

  /** Else every build of the program would fail, with the reason only in its log. */
  private void requireUsable(DriverSettings settings) {
    boolean lacksTools =
        Lowtide.outsideTools().stream()
            .filter(tool -> List.of("clang", "libclc " + target.id()).contains(tool.name()))
            .anyMatch(tool -> tool.path().isEmpty());
    if (lacksTools || !compiler.isOurs()) {
      try {
        Program.link(List.of(new OpenClSource("empty.cl", "", List.of())), settings.options());
      } catch (BadInputException e) {
        throw new UsageException(e.reason());
      }
    }
  }

  private static String preloaded() {
    String others = System.getenv().getOrDefault("LD_PRELOAD", "");
    String own = Shim.signalChaining().toString();
    return others.contains(own) ? others : others.isEmpty() ? own : others + ":" + own;
  }

  private static String quoted(String value) {
    return value.matches("[\\w/.:+-]+") ? value : "'" + value.replace("'", "'\\''") + "'";
  }

  private ExitCode runProgram(Map<String, String> variables) {
    try {
      Path verdicts = Files.createTempFile("lowtide-verdicts", "");
      verdicts.toFile().deleteOnExit();
      variables.put(Variable.VERDICTS.key(), verdicts.toString());
      // The start script may have changed the locale for its own JVM.
      variables.put(
          "LC_ALL",
          System.getProperty("lowtide.start.locale", System.getenv().getOrDefault("LC_ALL", "")));
      var builder = new ProcessBuilder(program).inheritIO();
      variables.forEach(
          (name, value) ->
              builder.environment().compute(name, (_, _) -> value.isEmpty() ? null : value));
      Process process = builder.start();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
      programStatus = process.onExit().join().exitValue();
      return Files.readAllLines(verdicts).stream()
          .map(ExitCode::valueOf)
          .reduce(ExitCode.OK, ExitCode::and);
    } catch (IOException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Ctrl-C reaches the program too, which gets a moment to end in its own way. */
  private static void stop(Process process) {
    process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
    process.destroy();
  }
}
