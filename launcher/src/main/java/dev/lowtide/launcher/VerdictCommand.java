package dev.lowtide.launcher;

import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that gives a verdict for each function or launch of some files, on each target. */
abstract class VerdictCommand implements Job {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A program, or a folder to search for programs.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--object",
      paramLabel = "FILE.o|FILE.s",
      description = "Hold this machine code to the IR, in place of a compiler's.")
  @Nullable Path object;

  @Mixin CheckFlags flags = new CheckFlags();
  @Mixin SuiteFlags suite = new SuiteFlags();

  /** A launch, or a function that has none, on one target. */
  record Subject(String name, Target target, Supplier<Judged> check) {
    String title() {
      return name + " on " + target.id();
    }
  }

  /** A verdict, and how to print it. */
  record Judged(CheckResult result, Function<VerdictPrinter, ExitCode> print) {}

  private final KernelOutput output = new KernelOutput();
  private final JUnitReport junit = new JUnitReport();

  abstract List<Supplier<Subject>> subjects(Program program, Path file);

  @Override
  public ExitCode run(Terminal terminal) {
    List<Path> all = Batch.filesIn(paths, Program::findAll, "is a program");
    List<Path> files = suite.share(all);
    Options options = withObject(output.applyTo(flags.options(files.size())), all);
    ExitCode code =
        Batch.run(
            files,
            flags.build.threads,
            terminal,
            file ->
                attempt(
                    file,
                    file.toString(),
                    terminal,
                    () ->
                        check(
                            file,
                            options,
                            Math.max(1, flags.build.threads / files.size()),
                            terminal)));
    suite.write(junit, terminal);
    return code;
  }

  private Options withObject(Options options, List<Path> files) {
    if (object == null) {
      return options;
    }
    if (files.size() > 1) {
      throw new UsageException(
          "--object is the code of one program, but there are " + files.size());
    }
    if (!flags.build.compiler.isOurs() || !flags.build.compiler.rules.isEmpty()) {
      throw new UsageException(
          "--object takes the place of a compiler, so it cannot go with --compiler or --rules");
    }
    return options.withObject(object);
  }

  private Batch.Report check(Path file, Options options, int threads, Terminal terminal) {
    Program program = Program.load(file, options);
    List<String> chips = program.otherChips();
    if (!chips.isEmpty()) {
      terminal.note(
          file
              + ": note: its RUN lines are all for other chips ("
              + String.join(", ", chips)
              + "), so what it is meant to test is not checked here");
    }
    List<Supplier<Subject>> subjects = subjects(program, file);
    var done = new AtomicInteger();
    List<Supplier<Batch.Report>> jobs = new ArrayList<>();
    for (Supplier<Subject> next : subjects) {
      jobs.add(
          () ->
              attempt(
                  file,
                  file.toString(),
                  terminal,
                  () -> {
                    Subject subject = next.get();
                    Batch.Report report =
                        attempt(
                            file,
                            subject.title(),
                            terminal,
                            () ->
                                check(
                                    file, subject, subject.target() == program.target(), terminal));
                    terminal.progressLine(
                        done.incrementAndGet(), subjects.size(), "checks of " + file);
                    return report;
                  }));
    }
    return Batch.ofJobs(file, jobs, threads, terminal);
  }

  private Batch.Report check(Path file, Subject subject, boolean showsOutput, Terminal terminal) {
    long start = System.nanoTime();
    Judged judged = subject.check().get();
    double seconds = (System.nanoTime() - start) / 1e9;
    String printed = output.take();
    return () -> {
      if (showsOutput) {
        KernelOutput.show(printed, flags.run.json, terminal);
      }
      CheckResult result = judged.result();
      JUnitReport.Ending ending =
          switch (result.verdict()) {
            case MATCH, PROVED -> JUnitReport.Ending.PASSED;
            case MISMATCH, UNDEFINED -> JUnitReport.Ending.FAILURE;
            case INCONCLUSIVE, COMPILER_FAILED -> JUnitReport.Ending.ERROR;
          };
      junit.add(
          file,
          new JUnitReport.Case(
              subject.title(), ending, VerdictPrinter.verdict(result), result.detail(), seconds));
      return judged.print().apply(new VerdictPrinter(file, flags.run.json, terminal));
    };
  }

  /** As {@link Batch#attempt}, and what is thrown is a case in the XML too. */
  private Batch.Report attempt(
      Path file, String name, Terminal terminal, Supplier<Batch.Report> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      return () -> {
        junit.add(file, JUnitReport.Case.of(name, e));
        return terminal.report(file, e);
      };
    }
  }
}
