package dev.lowtide.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowtide.api.CheckResult;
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
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "prove",
    description =
        "Prove that each function's machine code is right for all inputs, or give an input for which it is not. --arg and the grid flags narrow the inputs.",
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

    if (folder != null && !Files.isDirectory(folder)) {
      throw new UsageException(folder, "there is no such folder");
    }
    return super.run(terminal);
  }

  @Override
  List<Supplier<Subject>> subjects(Program program, Path file) {
    Duration limit = Duration.ofSeconds(timeout);
    BiFunction<String, Target, Subject> whole =
        (function, target) ->
            new Subject(function, target, () -> judged(program.prove(function, target, limit)));
    // A file's own launches are examples, and do not narrow a proof.
    return flags.launch.onlyPicks()
        ? flags.launch.functionJobs(program, file, program.targets(), whole)
        : flags.launch.jobs(
            program,
            file,
            program.targets(),
            (launch, target) ->
                new Subject(
                    launch.name(), target, () -> judged(program.prove(launch, target, limit))),
            whole);
  }

  private Judged judged(Proof proof) {
    CheckResult result = proof.report().result();
    Path into = folder;
    Optional<String> reproducer = into == null ? Optional.empty() : proof.reduce().reproducer();
    return new Judged(
        result,
        printer -> {
          ExitCode code = printer.print(proof);
          if (into == null || reproducer.isEmpty()) {
            return code;
          }
          Path saved = into.resolve(unusedName(result.name(), result.target()));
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
