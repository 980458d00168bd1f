package dev.lowtide.launcher;

import com.google.gson.JsonObject;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Run the IR, the DAG after each phase and the machine code, and compare them. With no launch, make seeded ones.",
    footer = "%nExample:%n  lowtide check examples/saxpy.ll")
final class CheckCommand implements Job {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A program, or a folder to search for programs.")
  List<Path> paths = new ArrayList<>();

  @Mixin CheckFlags flags = new CheckFlags();

  private final KernelOutput output = new KernelOutput();

  @Override
  public ExitCode run(Terminal terminal) {
    List<Path> files = Batch.filesIn(paths, Program::findAll, "is a program");
    Options options = output.applyTo(flags.options(files.size()));
    return Batch.run(
        files,
        flags.build.threads,
        terminal,
        file -> check(file, options, Math.max(1, flags.build.threads / files.size()), terminal));
  }

  private Batch.Report check(Path file, Options options, int threads, Terminal terminal) {
    Program program = Program.load(file, options);
    List<Supplier<CheckResult>> checks =
        flags.launch.jobs(program, file, program.targets(), program::check, program::check);
    List<Supplier<Batch.Report>> jobs = new ArrayList<>();
    for (Supplier<CheckResult> check : checks) {
      jobs.add(
          () -> {
            CheckResult result = check.get();
            String printed = output.take();
            return () -> {
              if (result.target() == program.target()) {
                KernelOutput.show(printed, flags.run.json, terminal);
              }
              return print(file, result, flags.run.json, terminal);
            };
          });
    }
    return Batch.ofJobs(file, jobs, threads, terminal);
  }

  static ExitCode print(Path file, CheckResult result, boolean json, Terminal terminal) {
    String verdict = result.verdict().name().toLowerCase(Locale.ROOT).replace('_', '-');
    if (json) {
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
                  prefixed("\n", result.detail()).replace("\n", "\n  ")));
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
