package dev.lowtide.launcher;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print the script that completes commands and flags in bash and zsh.",
    footer = "%nExample:%n  source <(lowtide completion)")
final class CompletionCommand implements Job {
  @Spec @Nullable CommandSpec spec;

  @Override
  public ExitCode run(Terminal terminal) {
    terminal.print(AutoComplete.bash("lowtide", requireNonNull(spec).root().commandLine()));
    return ExitCode.OK;
  }
}
