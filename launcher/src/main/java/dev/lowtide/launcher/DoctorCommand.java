package dev.lowtide.launcher;

import dev.lowtide.api.Lowtide;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Say which outside tools were found, and how to get the others.",
    footer = "%nExample:%n  lowtide doctor --jit on")
final class DoctorCommand implements Job {
  @Override
  public ExitCode run(Terminal terminal) {
    row(terminal, "lowtide", Lowtide.version());
    row(terminal, "java", Runtime.version() + " in " + System.getProperty("java.home"));
    row(terminal, "runtime", Lowtide.runtime());
    for (Lowtide.OutsideTool tool : Lowtide.outsideTools()) {
      row(
          terminal,
          tool.name(),
          tool.path()
              .map(Path::toString)
              .orElse("missing; it " + tool.purpose() + ": " + tool.remedy()));
    }
    return ExitCode.OK;
  }

  private static void row(Terminal terminal, String name, String value) {
    terminal.print("%-12s %s".formatted(name, value));
  }
}
