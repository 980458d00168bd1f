package dev.lowtide.launcher;

import dev.lowtide.api.Lowtide;
import dev.lowtide.launcher.opencl.Shim;
import java.io.IOException;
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
    row(
        terminal,
        "icd loader",
        Shim.hasLoader()
            ? "libOpenCL.so.1"
            : "missing; OpenCL programs find the driver through it: install Debian's ocl-icd-libopencl1");
    try {
      row(terminal, "opencl", Shim.folder().toString());
    } catch (IOException e) {
      row(terminal, "opencl", "the driver cannot be built: " + e.getMessage());
    }
    return ExitCode.OK;
  }

  private static void row(Terminal terminal, String name, String value) {
    terminal.print("%-12s %s".formatted(name, value));
  }
}
