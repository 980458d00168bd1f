package dev.lowtide.launcher;

import com.google.gson.JsonObject;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Run the IR, the DAG after each phase and the machine code, and compare them.",
    footer = "%nExample:%n  lowtide check examples/saxpy.ll")
final class CheckCommand implements Job {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A program, or a folder to search for files with launches.")
  List<Path> paths = new ArrayList<>();

  @Mixin LaunchFlags launchFlags = new LaunchFlags();
  @Mixin RunFlags flags = new RunFlags();
  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    List<Path> files = Batch.filesIn(paths);
    Options options = flags.applyTo(build.options(files.size()));
    return Batch.run(files, build.threads, terminal, file -> check(file, options, terminal));
  }

  private Batch.Report check(Path file, Options options, Terminal terminal) {
    Program program = Program.load(file, options);
    List<Batch.Report> reports = new ArrayList<>();
    for (KernelLaunch launch : launchFlags.launchesOf(program, file)) {
      for (Target target : program.targets()) {
        reports.add(
            Batch.attempt(
                file,
                terminal,
                () -> {
                  CheckResult result = program.check(launch, target);
                  return () -> print(file, result, terminal);
                }));
      }
    }
    return Batch.all(reports);
  }

  private ExitCode print(Path file, CheckResult result, Terminal terminal) {
    String verdict = result.verdict().name().toLowerCase(Locale.ROOT).replace('_', '-');
    if (flags.json) {
      var record = new JsonObject();
      record.addProperty("file", file.toString());
      record.addProperty("name", result.name());
      record.addProperty("target", result.target().id());
      record.addProperty("verdict", verdict);
      record.addProperty("stage", nullIfEmpty(result.stage()));
      record.addProperty("rule", nullIfEmpty(result.rule()));
      record.addProperty("detail", nullIfEmpty(result.detail()));
      terminal.print(record);
    } else {
      terminal.print(
          "%s: %s: %s: %s%s%s%s"
              .formatted(
                  file,
                  result.name(),
                  result.target().id(),
                  verdict,
                  prefixed(" at ", result.stage()),
                  prefixed(" in rule ", result.rule()),
                  prefixed("\n  ", result.detail())));
    }
    return switch (result.verdict()) {
      case MATCH -> ExitCode.OK;
      case MISMATCH -> ExitCode.WRONG_RESULT;
      case UNDEFINED -> ExitCode.KERNEL_FAULT;
      case INCONCLUSIVE, COMPILER_FAILED -> ExitCode.UNDECIDED;
    };
  }

  private static @Nullable String nullIfEmpty(String text) {
    return text.isEmpty() ? null : text;
  }

  private static String prefixed(String prefix, String text) {
    return text.isEmpty() ? "" : prefix + text;
  }
}
