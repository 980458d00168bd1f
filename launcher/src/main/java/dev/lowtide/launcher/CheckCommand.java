package dev.lowtide.launcher;

import dev.lowtide.api.CheckReport;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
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
    List<Supplier<CheckReport>> checks =
        flags.launch.jobs(program, file, program.targets(), program::report, program::report);
    var done = new AtomicInteger();
    List<Supplier<Batch.Report>> jobs = new ArrayList<>();
    for (Supplier<CheckReport> check : checks) {
      jobs.add(
          () -> {
            CheckReport report = check.get();
            String printed = output.take();
            terminal.progressLine(done.incrementAndGet(), checks.size(), "checks of " + file);
            return () -> {
              if (report.result().target() == program.target()) {
                KernelOutput.show(printed, flags.run.json, terminal);
              }
              return new VerdictPrinter(file, flags.run.json, terminal).print(report);
            };
          });
    }
    return Batch.ofJobs(file, jobs, threads, terminal);
  }
}
