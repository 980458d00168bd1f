package dev.lowtide.debug;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The words that the terminal knows. As in gdb, the start of one will do, and the first that fits
 * is meant.
 */
enum Command {
  BREAK("break [LINE|FILE:LINE|FUNCTION] [if CONDITION]", "Stop there"),
  DELETE("delete [NUMBER]", "Remove one breakpoint, or all"),
  RUN("run", "Start the launch, from its initial buffers"),
  CONTINUE("continue", "Go on to the next breakpoint or fault"),
  NEXT("next [COUNT]", "Run one line, with its calls"),
  STEP("step [COUNT]", "Run one line, but stop in a function that it calls"),
  START("start", "Start the launch, and stop at its first line"),
  FINISH("finish", "Run to the caller's next line"),
  WORKITEM(
      "workitem [X[,Y[,Z]]|all]", "Stop only in this work-item, and go to the same line in it"),
  PRINT("print[/x|/d|/u|/f] EXPRESSION", "Show a value"),
  WHATIS("whatis EXPRESSION", "Show its type"),
  INFO("info locals|registers|buffers|breakpoints", "Show all of these"),
  BACKTRACE("backtrace", "Show the calls that are under way"),
  FRAME("frame [NUMBER]", "Look at one of them"),
  UP("up", "Look at the caller"),
  DOWN("down", "Look at the callee"),
  LIST("list [LINE|FUNCTION]", "Show the text there, or around this line"),
  HELP("help", "Show this list"),
  QUIT("quit", "Leave");

  private static final Map<String, Command> OTHER_NAMES =
      Map.of(
          "bt", BACKTRACE, "where", BACKTRACE, "si", STEP, "stepi", STEP, "ni", NEXT, "nexti", NEXT,
          "exit", QUIT);

  private final String usage;
  private final String purpose;

  Command(String usage, String purpose) {
    this.usage = usage;
    this.purpose = purpose;
  }

  static Command named(String word) {
    return Optional.ofNullable(OTHER_NAMES.get(word))
        .or(
            () ->
                Stream.of(values())
                    .filter(command -> !word.isEmpty() && command.word().startsWith(word))
                    .findFirst())
        .orElseThrow(() -> new CommandException("no command is named '" + word + "'; try help"));
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Refuses words after a command that takes none. */
  void check(String argument) {
    if (!argument.isEmpty() && usage.equals(word())) {
      throw new CommandException(word() + " takes nothing after it");
    }
  }

  CommandException misused() {
    return new CommandException("expected " + usage);
  }

  String help() {
    return "%-48s%s".formatted(usage, purpose);
  }
}
