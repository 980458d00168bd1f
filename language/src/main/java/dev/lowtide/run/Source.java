package dev.lowtide.run;

import dev.lowtide.emulator.GpuObject;
import dev.lowtide.run.tools.TranslationUnit;
import java.nio.file.Path;
import java.util.List;

/** A program as the user gave it. */
sealed interface Source {
  /** LLVM IR text. */
  record Ir(String name, String text) implements Source {}

  /** OpenCL C. */
  record OpenCl(Path file, String text) implements Source {}

  /** Several units of OpenCL C, which are linked. */
  record Linked(List<TranslationUnit> units) implements Source {
    String name() {
      return units.getFirst().file().toString();
    }
  }

  /** An ELF object. */
  record MachineCode(String name, GpuObject object) implements Source {}
}
