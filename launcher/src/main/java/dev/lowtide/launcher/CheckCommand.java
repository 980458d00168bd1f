package dev.lowtide.launcher;

import dev.lowtide.api.CheckReport;
import dev.lowtide.api.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description =
        "Run the IR, the DAG after each phase and the machine code, and compare them. With no launch, make seeded ones.",
    footer = "%nExample:%n  lowtide check examples/saxpy.ll")
final class CheckCommand extends VerdictCommand {
  @Override
  List<Supplier<Subject>> subjects(Program program, Path file) {
    return flags.launch.jobs(
        program,
        file,
        program.targets(),
        (launch, target) ->
            new Subject(launch.name(), target, () -> judged(program.report(launch, target))),
        (function, target) ->
            new Subject(function, target, () -> judged(program.report(function, target))));
  }

  private static Judged judged(CheckReport report) {
    return new Judged(report.result(), printer -> printer.print(report));
  }
}
