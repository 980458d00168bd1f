package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.base.Gpu;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.tests.OutsideTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** LLVM's assembler makes the same {@code .text} of our assembly as we do. */
class SiAssemblerTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> llvmAssemblesOurTextToOurBytes() throws IOException {
    return Corpus.of(Gpu.SI)
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.name(), () -> compare(entry.compile(Gpu.SI), entry.name())));
  }

  private void compare(MachineCode code, String name) throws IOException {
    Path text = Files.writeString(folder.resolve("ours.s"), code.assembly().get());
    Path theirs = folder.resolve("theirs.o");
    OutsideTools.output(
        "llvm-mc-19",
        "-triple=" + Gpu.SI.triple(),
        "-mcpu=" + Gpu.SI.chip(),
        "-filetype=obj",
        text.toString(),
        "-o",
        theirs.toString());
    for (String section : List.of(".text", ".rodata", ".data", ".AMDGPU.config")) {
      assertArrayEquals(
          section(Files.readAllBytes(theirs), section),
          section(code.object(), section),
          name + " " + section);
    }
    int header = code.assembly().get().contains(".amd_kernel_code_t") ? 256 : 0;
    assertTrue(section(code.object(), ".text").length > header, name);
  }

  private static byte[] section(byte[] object, String name) {
    return ElfFile.parse(object).section(name).map(ElfFile.Section::bytes).orElse(new byte[0]);
  }
}
