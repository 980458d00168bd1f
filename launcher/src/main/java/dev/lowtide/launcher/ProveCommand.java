package dev.lowtide.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowtide.api.Program;
import dev.lowtide.api.Proof;
import dev.lowtide.api.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "prove",
    description =
        "Prove each function's integer rewrites for all inputs, or give an input for which one is wrong. The machine code is only checked.",
    footer =
        "%nExample:%n  lowtide prove examples/rules/remainder.ll \\%n"
            + "      --rules examples/rules/WrongRemainder.java")
final class ProveCommand extends VerdictCommand {
  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long the solver may take for one function on one target. Default: 10.")
  int timeout = 10;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Save each mismatch in this folder, reduced, with its launch.")
  @Nullable Path folder;

  private final Set<String> savedNames = new HashSet<>();

  @Override
  public ExitCode run(Terminal terminal) {
    CheckFlags.atLeast(1, timeout, "--timeout");
    if (!flags.launch.onlyPicks()) {
      throw new UsageException("prove is about all inputs, so it takes no grid and no --arg");
    }
    if (folder != null && !Files.isDirectory(folder)) {
      throw new UsageException(folder, "there is no such folder");
    }
    return super.run(terminal);
  }

  @Override
  List<Supplier<Subject>> subjects(Program program, Path file) {
    return flags.launch.functionJobs(
        program,
        file,
        program.targets(),
        (function, target) ->
            new Subject(function, target, () -> prove(program, function, target)));
  }

  private Judged prove(Program program, String function, Target target) {
    Proof proof = program.prove(function, target, Duration.ofSeconds(timeout));
    Path into = folder;
    Optional<String> reproducer = into == null ? Optional.empty() : proof.reduce().reproducer();
    return new Judged(
        proof.report().result(),
        printer -> {
          ExitCode code = printer.print(proof);
          if (into == null || reproducer.isEmpty()) {
            return code;
          }
          Path saved = into.resolve(unusedName(function, target));
          return code.and(
              printer
                  .terminal()
                  .guarded(
                      saved,
                      () -> {
                        new OutputFile(saved)
                            .sparing(printer.file())
                            .write(reproducer.get().getBytes(UTF_8), printer.terminal());
                        printer.terminal().note("saved " + saved);
                        return code;
                      }));
        });
  }

  /** Functions of several files may have one name, and a name may have any character. */
  private String unusedName(String function, Target target) {
    String plain = function.replaceAll("\\W", "_");
    String stem = plain.substring(0, Math.min(plain.length(), 100)) + "-" + target.id();
    String name = stem;
    for (int number = 2; !savedNames.add(name); number++) {
      name = stem + "-" + number;
    }
    return name + ".ll";
  }
}
