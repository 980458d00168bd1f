package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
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
        "Shrink the first mismatch that check finds to a small file of IR with its launch.",
    footer =
        "%nExample:%n  lowtide reduce examples/rules/remainder.ll -o small.ll \\%n"
            + "      --rules examples/rules/WrongRemainder.java")
final class ReduceCommand implements Job {
  @Parameters(paramLabel = "FILE", description = "A program, with or without a launch.")
  Path file = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "The .ll file to write. Default: standard output.")
  Path output = Path.of("-");

  @Mixin CheckFlags flags = new CheckFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    Options options = flags.options(1);
    return terminal.guarded(file, () -> reduce(Program.load(file, options), terminal));
  }

  private ExitCode reduce(Program program, Terminal terminal) {
    BadInputException refusal = null;
    for (Supplier<Reduction> attempt :
        flags.launch.<Reduction>jobs(
            program, file, program.targets(), program::reduce, program::reduce)) {
      Reduction reduction;
      try {
        reduction = attempt.get();
      } catch (BadInputException e) {
        refusal = refusal == null ? e : refusal;
        continue;
      }
      if (reduction.reproducer().isPresent()) {
        var small = new OutputFile(output);
        small.write(reduction.reproducer().get().getBytes(StandardCharsets.UTF_8), terminal);
        if (!small.isStandardOutput()) {
          new VerdictPrinter(output, flags.run.json, terminal).print(reduction.result());
        }
        return ExitCode.OK;
      }
    }
    throw refusal != null
        ? refusal
        : new UsageException(file, "check finds no mismatch, so there is nothing to reduce");
  }
}
