package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Explanation;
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
          "Show the values of the work-item with this global id. It may be repeated. Default: the one that shows the mismatch, and up to 256 spread over the grid.")
  List<String> workItems = new ArrayList<>();

  @Mixin CheckFlags flags = new CheckFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    OutputFile page = new OutputFile(output).sparing(file);
    page.refuseScreen("a page", terminal);
    Options options = flags.options(1);
    return terminal.guarded(
        file,
        () -> {
          Explanation explanation = choose(Program.load(file, options), terminal).explain().get();
          page.write(explanation.html().getBytes(StandardCharsets.UTF_8), terminal);
          if (!page.isStandardOutput()) {
            new VerdictPrinter(file, flags.run.json, terminal).print(explanation.result());
          }
          return ExitCode.OK;
        });
  }

  /** The first with a mismatch, or else the first that compiles. */
  private Subject choose(Program program, Terminal terminal) {
    List<Subject> subjects =
        flags
            .launch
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
    if (flags.launch.kernel == null) {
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
