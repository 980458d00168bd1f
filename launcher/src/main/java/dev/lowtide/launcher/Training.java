package dev.lowtide.launcher;

import dev.lowtide.launcher.opencl.Rehearsal;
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

  /** Takes a file of IR and one of OpenCL C, each with a launch. */
  static void main(String[] files) {
    COMMANDS.forEach(command -> run(command, files[0]));
    run("run --json", files[1]);
    run("run --json --target r600", files[1]);
    run("opencl --", "true");
    Rehearsal.run();
  }

  private static void run(String command, String file) {
    var silence = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
    Main.run(
        Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(file)).toArray(String[]::new),
        silence,
        silence);
  }
}
