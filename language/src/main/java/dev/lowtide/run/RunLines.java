package dev.lowtide.run;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads from the {@code RUN:} lines of one of LLVM's tests which chips it is meant for. */
final class RunLines {
  private static final Pattern CONTINUATION = Pattern.compile("\\\\[ \\t]*\n.*?RUN:");
  private static final Pattern COMMAND =
      Pattern.compile("\\bRUN:.*?(?<![\\w=-])(?:llc|opt)(?:-\\d+)? (.*)");
  private static final Pattern CHIP = Pattern.compile("-mcpu[= ]([\\w-]+)");
  private static final Pattern MACHINE = Pattern.compile("-m(?:triple|arch)[= ](\\w+)");

  /** The chips of the two families, and the machines whose default chip is near enough. */
  private static final Pattern OURS =
      Pattern.compile(
          "tahiti|pitcairn|verde|oland|hainan|gfx60[0-2]|generic|amdgcn"
              + "|cypress|juniper|redwood|cedar|sumo|barts|turks|caicos|r600");

  private RunLines() {}

  /** The chips that llc or opt is run for, if all of them are of other families; otherwise none. */
  static List<String> otherChips(String text) {
    if (!text.contains("RUN:")) {
      return List.of();
    }
    List<String> chips =
        COMMAND
            .matcher(CONTINUATION.matcher(text).replaceAll(" "))
            .results()
            .map(
                command ->
                    first(CHIP, command.group(1))
                        .or(() -> first(MACHINE, command.group(1)))
                        .orElse("generic"))
            .distinct()
            .toList();
    return chips.stream().anyMatch(OURS.asMatchPredicate()) ? List.of() : chips;
  }

  private static Optional<String> first(Pattern flag, String command) {
    return flag.matcher(command).results().map(match -> match.group(1)).findFirst();
  }
}
