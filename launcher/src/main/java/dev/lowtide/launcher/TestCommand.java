package dev.lowtide.launcher;

import com.google.gson.JsonObject;
import dev.lowtide.api.BadInputException;
import dev.lowtide.api.Executor;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.TestResult;
import dev.lowtide.api.TestResult.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description = "Run the [test] sections of files and folders against their expected values.",
    footer = "%nExample:%n  lowtide test examples --on ir")
final class TestCommand implements Job {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A file with launches, or a folder to search for them.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--lenient",
      description =
          "Judge as piglit does on a card: let accesses out of bounds through, and any number where NaN or infinity is expected.")
  boolean lenient;

  @Option(
      names = "--on",
      paramLabel = "emulator|dag|ir",
      description = "What runs the kernels. Default: emulator.")
  Executor executor = Executor.EMULATOR;

  @Option(
      names = {"-v", "--verbose"},
      description = "List the tests that pass or are skipped too.")
  boolean verbose;

  @Mixin SuiteFlags suite = new SuiteFlags();
  @Mixin RunFlags flags = new RunFlags();
  @Mixin BuildFlags build = new BuildFlags();

  private final JUnitReport junit = new JUnitReport();
  private final KernelOutput output = new KernelOutput();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Set<String> errorsShown = new HashSet<>();
  private final Set<Path> filesNotPassed = new HashSet<>();

  @Override
  public ExitCode run(Terminal terminal) {
    List<Path> files = suite.share(Batch.filesIn(paths));
    Options options =
        output
            .applyTo(flags.applyTo(build.options(files.size())))
            .withExecutor(executor)
            .withLenient(lenient);
    ExitCode code =
        Batch.run(files, build.threads, terminal, file -> test(file, options, terminal));
    suite.write(junit, terminal);
    String summary =
        "%d passed, %d failed, %d skipped, %d in error; %d of %d files passed"
            .formatted(
                counts.getOrDefault("pass", 0),
                counts.getOrDefault("fail", 0),
                counts.getOrDefault("skip", 0),
                counts.getOrDefault("error", 0),
                files.size() - filesNotPassed.size(),
                files.size());
    if (flags.json) {
      terminal.note(summary);
    } else {
      terminal.print(summary);
    }
    return code;
  }

  private Batch.Report test(Path file, Options options, Terminal terminal) {
    Program program;
    try {
      program = Program.load(file, options);
    } catch (BadInputException e) {
      return () -> print(file, error(file.toString(), String.valueOf(e.getMessage())), 0, terminal);
    }
    List<Batch.Report> reports = new ArrayList<>();
    for (KernelLaunch launch : program.launches()) {
      reports.add(attempt(file, launch.name(), () -> program.test(launch), terminal));
    }
    return reports.isEmpty()
        ? attempt(file, file.toString(), program::testBuild, terminal)
        : Batch.all(reports);
  }

  /** A test that ends in a bug of ours still gets its line. */
  private Batch.Report attempt(
      Path file, String name, Supplier<TestResult> test, Terminal terminal) {
    try {
      long start = System.nanoTime();
      TestResult result = test.get();
      double seconds = (System.nanoTime() - start) / 1e9;
      String printed = output.take();
      return () -> {
        KernelOutput.show(printed, flags.json, terminal);
        return print(file, result, seconds, terminal);
      };
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      return () ->
          print(file, error(name, e.toString()), 0, terminal).and(terminal.report(file, e));
    }
  }

  private static TestResult error(String name, String reason) {
    return new TestResult(name, Status.ERROR, reason, List.of());
  }

  private ExitCode print(Path file, TestResult result, double seconds, Terminal terminal) {
    String status =
        (result.status() == Status.FAULT ? Status.FAIL : result.status())
            .name()
            .toLowerCase(Locale.ROOT);
    counts.merge(status, 1, Integer::sum);
    JUnitReport.Ending ending =
        switch (result.status()) {
          case PASS -> JUnitReport.Ending.PASSED;
          case SKIP -> JUnitReport.Ending.SKIPPED;
          case FAIL, FAULT -> JUnitReport.Ending.FAILURE;
          case ERROR -> JUnitReport.Ending.ERROR;
        };
    junit.add(file, new JUnitReport.Case(result.name(), ending, status, result.reason(), seconds));
    if (result.status() != Status.PASS) {
      filesNotPassed.add(file);
    }
    result
        .warnings()
        .forEach(warning -> terminal.note(file + ": warning: " + result.name() + ": " + warning));
    if (result.status() == Status.ERROR && errorsShown.add(result.reason())) {
      terminal.note(result.reason());
    }
    if (flags.json) {
      var record = new JsonObject();
      record.addProperty("file", file.toString());
      record.addProperty("name", result.name());
      record.addProperty("status", status);
      record.addProperty("reason", result.reason().isEmpty() ? null : result.reason());
      terminal.print(record);
    } else if (verbose || (result.status() != Status.PASS && result.status() != Status.SKIP)) {
      boolean explains = !result.reason().isEmpty() && result.status() != Status.ERROR;
      terminal.print(
          status.toUpperCase(Locale.ROOT)
              + " "
              + file
              + ": "
              + result.name()
              + (explains ? "\n  " + result.reason() : ""));
    }
    return switch (result.status()) {
      case PASS, SKIP -> ExitCode.OK;
      case FAIL -> ExitCode.WRONG_RESULT;
      case FAULT -> ExitCode.KERNEL_FAULT;
      case ERROR -> ExitCode.BAD_INPUT;
    };
  }
}
