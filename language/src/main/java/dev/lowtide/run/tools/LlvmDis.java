package dev.lowtide.run.tools;

import dev.lowtide.base.UserFiles;
import java.util.List;

/** Turns bitcode into IR text. */
public final class LlvmDis {
  private LlvmDis() {}

  public static String disassemble(String file, byte[] bitcode) {
    try (var run = new ToolRun(file)) {
      return UserFiles.text(
          run.run(List.of(Toolchain.Tool.LLVM_DIS.require(file).toString(), "-o", "-"), bitcode));
    }
  }
}
