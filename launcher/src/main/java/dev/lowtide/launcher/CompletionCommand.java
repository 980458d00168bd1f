package dev.lowtide.launcher;

import dev.lowtide.api.Lowtide;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(
    name = "completion",
    description = "Print the script that completes commands and flags in bash and zsh.",
    footer = "%nExample:%n  source <(lowtide completion)")
final class CompletionCommand implements Job {
  @Override
  public ExitCode run(Terminal terminal) {
    CommandLine root = Main.withCommands("");
    root.getSubcommands().values().forEach(command -> offerChoices(command.getCommandSpec()));
    terminal.print(AutoComplete.bash("lowtide", root));
    return ExitCode.OK;
  }

  /**
   * picocli would offer an enum's constants, in capitals. A label such as {@code si|r600} has them
   * as they are typed.
   */
  private static void offerChoices(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      List<String> choices =
          option.paramLabel().equals("PHASE")
              ? Lowtide.phases()
              : List.of(option.paramLabel().split("\\|", -1));
      if (choices.size() > 1) {
        command.remove(option);
        command.addOption(
            OptionSpec.builder(option.names())
                .type(String.class)
                .paramLabel(option.paramLabel())
                .completionCandidates(choices)
                .build());
      }
    }
  }
}
