package dev.lowtide.run;

import dev.lowtide.emulator.GpuObject;
import java.nio.file.Path;

/** A program as the user gave it. */
sealed interface Source {
  /** LLVM IR text. */
  record Ir(String name, String text) implements Source {}

  /** OpenCL C. */
  record OpenCl(Path file, String text) implements Source {}

  /** An ELF object. */
  record MachineCode(String name, GpuObject object) implements Source {}
}
