package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.Lowtide;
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
    Options options = flags.applyTo(build.options(1)).withSeed(seed);
    return terminal.guarded(file, () -> reduce(Program.load(file, options), terminal));
  }

  private ExitCode reduce(Program program, Terminal terminal) {
    BadInputException refusal = null;
    for (Supplier<Reduction> attempt :
        launchFlags.<Reduction>jobs(
            program, file, program.targets(), program::reduce, program::reduce)) {
      Reduction reduction;
      try {
        reduction = attempt.get();
      } catch (BadInputException e) {
        refusal = refusal == null ? e : refusal;
        continue;
      }
      if (reduction.reproducer().isPresent()) {
        byte[] text = reduction.reproducer().get().getBytes(StandardCharsets.UTF_8);
        if (output.toString().equals("-")) {
          terminal.write(text);
        } else {
          Lowtide.write(output, text);
          CheckCommand.print(output, reduction.result(), flags.json, terminal);
        }
        return ExitCode.OK;
      }
    }
    throw refusal != null
        ? refusal
        : new UsageException(file, "check finds no mismatch, so there is nothing to reduce");
  }
}
