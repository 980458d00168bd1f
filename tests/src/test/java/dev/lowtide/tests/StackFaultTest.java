package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackFaultTest {
  private static final String KERNEL =
      """
      define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %written, i32 %read) {
        %stack = alloca [4 x i32], addrspace(5)
        %to = getelementptr i32, ptr addrspace(5) %stack, i32 %written
        store volatile i32 1, ptr addrspace(5) %to
        %from = getelementptr i32, ptr addrspace(5) %stack, i32 %read
        %value = load volatile i32, ptr addrspace(5) %from
        store i32 %value, ptr addrspace(1) %out
        ret void
      }
      """;

  @ParameterizedTest
  @CsvSource({"si, 100, 0, 4", "si, 0, 100, 6", "r600, 100, 0, 4", "r600, 0, 100, 6"})
  void anAccessOutsideTheStackNamesItsLine(
      String target, int written, int read, int line, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("stack.ll"), KERNEL);
    String error =
        Cli.run(
                "run",
                file,
                "--target",
                target,
                "--global",
                "1",
                "--arg",
                "buffer int[1] 0",
                "--arg",
                "int " + written,
                "--arg",
                "int " + read)
            .expect(3)
            .err();
    assertTrue(error.contains("from " + file + ":" + line + ":"), error);
  }
}
