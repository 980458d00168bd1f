package dev.lowtide.launcher;

import java.util.stream.Collectors;
import picocli.CommandLine;

/** The examples of all commands, for the help of {@code lowtide} itself. */
final class Examples {
  private Examples() {}

  /** Each command's footer is a heading and its example. */
  static void gather(CommandLine root) {
    String examples =
        root.getSubcommands().values().stream()
            .map(
                command ->
                    String.join("", command.getCommandSpec().usageMessage().footer())
                        .replace("%nExample:", ""))
            .collect(Collectors.joining());
    root.getCommandSpec().usageMessage().footer("%nExamples:" + examples);
  }
}
