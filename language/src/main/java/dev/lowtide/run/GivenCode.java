package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.run.tools.LlvmMc;
import java.nio.file.Path;

/** Reads the machine code that a user holds to some IR: an object, or assembly text for SI. */
final class GivenCode {
  private GivenCode() {}

  static Gpu gpuOf(Path file) {
    byte[] bytes = UserFiles.read(file);
    return ProgramFiles.isObject(file, bytes)
        ? EmulatorExecutor.gpuOf(EmulatorExecutor.load(UserFiles.nameOf(file), bytes))
        : Gpu.SI;
  }

  static GpuObject load(Path file, Gpu gpu) {
    String name = UserFiles.nameOf(file);
    byte[] bytes = UserFiles.read(file);
    if (!ProgramFiles.isObject(file, bytes)) {
      if (gpu != Gpu.SI) {
        throw new InputException(
            SourceLocation.startOf(name), "LLVM has no assembler for r600, so give an object");
      }
      bytes = LlvmMc.assemble(name, UserFiles.text(file, bytes));
    }
    GpuObject object = EmulatorExecutor.load(name, bytes);
    Gpu own = EmulatorExecutor.gpuOf(object);
    if (own != gpu) {
      throw new InputException(
          SourceLocation.startOf(name), "the object is for " + own.id() + ", not for " + gpu.id());
    }
    return object;
  }
}
