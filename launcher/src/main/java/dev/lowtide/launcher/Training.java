package dev.lowtide.launcher;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** Runs the usual commands once, so that the JVM's AOT cache holds the classes that they load. */
final class Training {
  private static final List<String> COMMANDS =
      List.of(
          "check",
          "check --json",
          "run",
          "run --json",
          "run --on ir",
          "test",
          "test --json",
          "compile",
          "disasm",
          "run --help",
          "run --repeat 60",
          "run --repeat 60 --target r600");

  private Training() {}

  /** Takes a file with a launch. */
  static void main(String[] arguments) {
    var silence = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
    for (String command : COMMANDS) {
      Main.run(
          Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(arguments))
              .toArray(String[]::new),
          silence,
          silence);
    }
  }
}
