package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A trap stops the launch on every executor, and only if some work-item comes to it. */
class TrapTest {
  private static final String KERNEL =
      """
      define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %victim) {
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %chosen = icmp eq i32 %id, %victim
        br i1 %chosen, label %stop, label %go
      stop:
        call void @llvm.trap()
        unreachable
      go:
        %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
        store i32 7, ptr addrspace(1) %at
        ret void
      }
      declare i32 @llvm.amdgcn.workitem.id.x()
      declare void @llvm.trap()
      """;

  @ParameterizedTest
  @CsvSource({"si, ir", "si, dag", "si, emulator", "r600, ir", "r600, dag", "r600, emulator"})
  void namesTheWorkItem(String target, String executor, @TempDir Path folder) throws IOException {
    List<Object> command =
        List.of(
            "run",
            Files.writeString(folder.resolve("k.ll"), KERNEL),
            "--target",
            target,
            "--on",
            executor,
            "--global",
            4,
            "--arg",
            "buffer int[4] repeat 0",
            "--arg");
    assertTrue(Cli.run(command, "int 9").expect(0).out().contains("7 7 7 7"));
    String fault = Cli.run(command, "int 2").expect(3).err();
    assertTrue(fault.contains("work-item (2") && fault.contains("trap"), fault);
  }
}
