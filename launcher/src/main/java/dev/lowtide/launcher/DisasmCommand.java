package dev.lowtide.launcher;

import dev.lowtide.api.Program;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "disasm",
    description = "Disassemble an ELF object.",
    footer = "%nExample:%n  lowtide disasm saxpy.o")
final class DisasmCommand implements Job {
  @Parameters(
      paramLabel = "FILE",
      description = "An object for either target. Any other program is compiled first.")
  Path file = Path.of("-");

  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    terminal.write(
        Program.load(file, build.options(1)).disassembly().getBytes(StandardCharsets.UTF_8));
    return ExitCode.OK;
  }
}
