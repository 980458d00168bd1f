package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** LLVM's assembler, which knows SI but not R600. */
public final class LlvmMc {
  private LlvmMc() {}

  /** An ELF object for {@code text}, the content of {@code file}. */
  public static byte[] assemble(String file, String text) {
    List<String> command =
        List.of(
            Toolchain.Tool.LLVM_MC.require(file).toString(),
            "-triple=" + Gpu.SI.triple(),
            "-mcpu=" + Gpu.SI.chip(),
            "-filetype=obj",
            "-o",
            "-");
    try (var run = new ToolRun(file)) {
      return run.run(command, text.getBytes(StandardCharsets.UTF_8));
    }
  }
}
