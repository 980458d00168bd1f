package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.UserFiles;
import dev.lowtide.ir.IrModule;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** LLVM's code generator, as a peer of ours. */
public final class Llc {
  private final Path program;
  private final int seconds;
  private final List<String> arguments;

  private Llc(Path program, int seconds, List<String> arguments) {
    this.arguments = arguments;
    this.program = program;
    this.seconds = seconds;
  }

  /** The llc at a path or of a name. Plain {@code llc} is whichever {@link Toolchain} finds. */
  public static Llc named(String name, int seconds, String file) {
    if (name.equals("llc")) {
      return new Llc(Toolchain.Tool.LLC.require(file), seconds, List.of());
    }
    return new Llc(
        Toolchain.findProgram(name)
            .orElseThrow(
                () ->
                    Toolchain.missing(
                        file,
                        "the compiler '" + name + "'",
                        "give lowtide, or the name or path of an llc (llc-19 is in Debian's llvm-19)")),
        seconds,
        List.of());
  }

  /** The same llc, with another limit on the processor time of a run. */
  public Llc withSeconds(int limit) {
    return new Llc(program, limit, arguments);
  }

  /** The same llc, with more words at the end of its command. */
  public Llc with(List<String> words) {
    return new Llc(program, seconds, Stream.concat(arguments.stream(), words.stream()).toList());
  }

  /** An ELF object for {@code module}, whose text is {@code text}. */
  public byte[] object(IrModule module, String text, Gpu gpu) {
    return run(module, text, gpu, "obj");
  }

  public String assembly(IrModule module, String text, Gpu gpu) {
    return UserFiles.text(run(module, text, gpu, "asm"));
  }

  /** What llc says on standard error while it makes an object. */
  String log(IrModule module, String text, Gpu gpu) {
    try (var run = new ToolRun(module.file())) {
      run(run, module, text, gpu, "obj");
      return run.errors();
    }
  }

  private byte[] run(IrModule module, String text, Gpu gpu, String fileType) {
    try (var run = new ToolRun(module.file())) {
      return run(run, module, text, gpu, fileType);
    }
  }

  private byte[] run(ToolRun run, IrModule module, String text, Gpu gpu, String fileType) {
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "-O2",
                "-mtriple=" + gpu.triple(),
                "-mcpu=" + gpu.chip(),
                "-filetype=" + fileType,
                "-o",
                "-"));
    command.addAll(arguments);
    return run.run(
        command, Retargeting.apply(module, text, gpu).getBytes(StandardCharsets.UTF_8), seconds);
  }
}
