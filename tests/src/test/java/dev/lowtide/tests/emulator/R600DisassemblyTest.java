package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.emulator.GpuObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * LLVM has no assembler for R600, so our reading of llc's bytes must be llc's own text, line for
 * line.
 */
class R600DisassemblyTest {
  @TestFactory
  Stream<DynamicTest> benchmarks() throws IOException {
    return compareEach(Llvm.benchmarks());
  }

  @TestFactory
  Stream<DynamicTest> piglit() throws IOException {
    return compareEach(Llvm.piglit(Gpu.R600));
  }

  private static Stream<DynamicTest> compareEach(List<Path> files) {
    return files.stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getFileName().toString(),
                    () -> {
                      GpuObject object = GpuObject.load(Llvm.llc(file, Gpu.R600, "obj"));
                      String theirs =
                          new String(Llvm.llc(file, Gpu.R600, "asm"), StandardCharsets.UTF_8);
                      String ours = object.disassemble();
                      assertEquals(
                          theirs.lines().filter(line -> line.strip().equals("CF_END")).count(),
                          object.kernelNames().size());
                      for (String kernel : object.kernelNames()) {
                        List<String> expected = instructions(theirs, kernel);
                        assertTrue(expected.contains("CF_END"), kernel);
                        Assertions.assertIterableEquals(
                            expected, instructions(ours, kernel), file + " " + kernel);
                      }
                    }));
  }

  /**
   * A kernel's lines, less comments and directives. llc has two names for the LDS write, and so
   * does not tell them apart in bytes.
   */
  private static List<String> instructions(String text, String kernel) {
    return text.lines()
        .dropWhile(line -> !line.startsWith(kernel + ":"))
        .filter(line -> !line.startsWith(kernel + ":") && !line.startsWith(kernel + "$local:"))
        .takeWhile(line -> !line.matches("[^\\s;].*"))
        .map(line -> line.strip().replace("LDS_WRXCHG ", "LDS_WRITE "))
        .filter(line -> !line.isEmpty() && !line.startsWith(";") && !line.startsWith("."))
        .toList();
  }
}
