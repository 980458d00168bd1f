package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Reduction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reduce",
    description =
        "Shrink the first mismatch that check finds to a small file of IR with its launch. With none, shrink the first kernel that is at fault.",
    footer =
        "%nExample:%n  lowtide reduce examples/rules/remainder.ll -o small.ll \\%n"
            + "      --rules examples/rules/WrongRemainder.java")
final class ReduceCommand implements Job {
  @Parameters(paramLabel = "FILE", description = "A program, with or without a launch.")
  Path file = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description =
          "The .ll file to write, or .cl for a fault in OpenCL C. Default: standard output.")
  Path output = Path.of("-");

  @Mixin CheckFlags flags = new CheckFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    Options options = flags.options(1);
    return terminal.guarded(file, () -> reduce(Program.load(file, options), terminal));
  }

  /** A launch, or a function that has none. */
  private record Subject(Supplier<Reduction> mismatch, Supplier<Reduction> fault) {}

  private ExitCode reduce(Program program, Terminal terminal) {
    BadInputException refusal = null;
    Subject faulty = null;
    for (Supplier<Subject> job :
        flags.launch.jobs(
            program,
            file,
            program.targets(),
            (launch, target) ->
                new Subject(
                    () -> program.reduce(launch, target),
                    () -> program.reduceFault(launch, target)),
            (function, target) ->
                new Subject(
                    () -> program.reduce(function, target),
                    () -> program.reduceFault(function, target)))) {
      Subject subject;
      Reduction reduction;
      try {
        subject = job.get();
        reduction = subject.mismatch().get();
      } catch (BadInputException e) {
        refusal = refusal == null ? e : refusal;
        continue;
      }
      if (reduction.reproducer().isPresent()) {
        return write(reduction, terminal);
      }
      if (faulty == null && reduction.result().verdict() == CheckResult.Verdict.UNDEFINED) {
        faulty = subject;
      }
    }
    if (faulty == null) {
      throw refusal != null
          ? refusal
          : new UsageException(
              file, "check finds no mismatch and no fault, so there is nothing to reduce");
    }
    Reduction reduction = faulty.fault().get();
    boolean isIr = reduction.reproducer().orElseThrow().endsWith("; !*/\n");
    if (output.toString().endsWith(isIr ? ".cl" : ".ll")) {
      throw new UsageException(
          output,
          "the kernel is at fault, and is reduced in its own language; name a "
              + (isIr ? ".ll" : ".cl")
              + " file");
    }
    return write(reduction, terminal);
  }

  private ExitCode write(Reduction reduction, Terminal terminal) {
    var small = new OutputFile(output);
    small.write(reduction.reproducer().orElseThrow().getBytes(StandardCharsets.UTF_8), terminal);
    if (!small.isStandardOutput()) {
      new VerdictPrinter(output, flags.run.json, terminal).print(reduction.result());
    }
    return ExitCode.OK;
  }
}
