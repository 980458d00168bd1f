package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Explanation;
import dev.lowtide.api.Lowtide;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description =
        "Write a page that steps through every rewrite of a kernel, in pictures. On a mismatch it opens at the wrong one.",
    footer = "%nExample:%n  lowtide explain examples/saxpy.ll --work-item 5 -o saxpy.html")
final class ExplainCommand implements Job {
  /** A launch, or a function that has none. */
  private record Subject(Supplier<CheckResult> check, Supplier<Explanation> explain) {}

  @Parameters(paramLabel = "FILE", description = "A program, with or without a launch.")
  Path file = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PAGE",
      description = "The .html file to write. Default: standard output.")
  Path output = Path.of("-");

  @Option(
      names = "--work-item",
      paramLabel = "X[,Y[,Z]]",
      description =
          "Show the values of the work-item with this global id. It may be repeated. Default: one that shows the mismatch, else the first.")
  List<String> workItems = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The seed of generated launches. Default: 0.")
  long seed;

  @Mixin LaunchFlags launchFlags = new LaunchFlags();

  @Mixin RunFlags flags = new RunFlags();

  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {

    boolean toFile = !output.toString().equals("-");
    if (toFile && output.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
      throw new UsageException(file, "the output would overwrite this file");
    }
    Options options = flags.applyTo(build.options(1)).withSeed(seed);
    return terminal.guarded(
        file,
        () -> {
          Explanation explanation = choose(Program.load(file, options), terminal).explain().get();
          byte[] page = explanation.html().getBytes(StandardCharsets.UTF_8);
          if (toFile) {
            Lowtide.write(output, page);
            CheckCommand.print(file, explanation.result(), flags.json, terminal);
          } else {
            terminal.write(page);
          }
          return ExitCode.OK;
        });
  }

  /** The first with a mismatch, or else the first that compiles. */
  private Subject choose(Program program, Terminal terminal) {
    List<Subject> subjects =
        launchFlags
            .jobs(
                program,
                file,
                List.of(program.target()),
                (launch, target) ->
                    new Subject(
                        () -> program.check(launch, target),
                        () -> program.explain(launch, workItems)),
                (function, target) ->
                    new Subject(
                        () -> program.check(function, target),
                        () -> program.explain(function, workItems)))
            .stream()
            .map(Supplier::get)
            .toList();
    if (subjects.size() == 1) {
      return subjects.getFirst();
    }
    if (launchFlags.kernel == null) {
      terminal.note(
          file
              + ": note: the page shows one of "
              + subjects.size()
              + " launches or functions; choose with --kernel");
    }
    List<Subject> usable = new ArrayList<>();
    for (Subject subject : subjects) {
      try {
        if (subject.check().get().verdict() == CheckResult.Verdict.MISMATCH) {
          return subject;
        }
        usable.add(subject);
      } catch (BadInputException e) {
        // If all are refused, explaining the first says why.
      }
    }
    return (usable.isEmpty() ? subjects : usable).getFirst();
  }
}
