package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** SI's own operations, against values from their specifications and against llc's code. */
class IntrinsicsTest {
  @TempDir Path folder;

  static List<Path> files() {
    return Program.find(Project.file("tests/intrinsics"));
  }

  static List<Path> filesThatLlcCompiles() {
    return files().stream().filter(file -> !file.toString().endsWith("expanded.ll")).toList();
  }

  @ParameterizedTest
  @MethodSource("files")
  void eachExecutorGivesTheExpectedValues(Path file) {
    for (String executor : List.of("ir", "dag", "emulator")) {
      Cli.run("test", file, "--on", executor).expect(0);
    }
    Cli.run("check", file).expect(0);
  }

  @ParameterizedTest
  @MethodSource("filesThatLlcCompiles")
  void soDoesLlcsCode(Path file) {
    OutsideTools.requireProgram("llc-19");
    Cli.run("test", file, "--compiler=llc-19").expect(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call void @llvm.set.rounding(i32 4)                            | no rounding mode 4
          call void @llvm.set.rounding(i32 2) %r = fdiv float 1.0, 25.0  | no constrained intrinsic
          %r = call i32 @llvm.amdgcn.readlane.i32(i32 0, i32 %id)        | different lanes
          """)
  void misuseIsAFault(String instructions, String words) throws IOException {
    String error = run(instructions, "--on=ir", "--target=si").expect(3).err();
    assertTrue(error.contains(words), error);
  }

  @ParameterizedTest
  @CsvSource({
    "call void @llvm.set.rounding(i32 0), set.rounding",
    "call void @llvm.amdgcn.kill(i1 false), kill",
    "'%r = call i64 @llvm.amdgcn.ballot.i64(i1 true) store i64 %r, ptr null', ballot"
  })
  void r600RefusesThem(String instructions, String name) throws IOException {
    for (String executor : List.of("ir", "emulator")) {
      String error = run(instructions, "--on=" + executor, "--target=r600").expect(2).err();
      assertTrue(error.contains("k.ll:3:") && error.contains(name), error);
    }
  }

  /**
   * Odd lanes enter the cycle at the other block, which the even ones reach a trip later or in the
   * same one.
   */
  @ParameterizedTest
  @CsvSource({"left, right", "right, left"})
  void aLoopWithTwoEntriesIsNoMismatch(String ofOdd, String ofEven) throws IOException {
    String text =
        """
        define amdgpu_kernel void @k(ptr addrspace(1) %%out) {
        entry:
          %%id = call i32 @llvm.amdgcn.workitem.id.x()
          %%at = getelementptr i64, ptr addrspace(1) %%out, i32 %%id
          %%odd = trunc i32 %%id to i1
          br i1 %%odd, label %%%s, label %%%s
        left:
          %%first = call i64 @llvm.amdgcn.ballot.i64(i1 true)
          %%before = atomicrmw add ptr addrspace(1) %%at, i64 %%first monotonic
          br label %%right
        right:
          %%second = call i64 @llvm.amdgcn.ballot.i64(i1 true)
          %%sum = atomicrmw add ptr addrspace(1) %%at, i64 %%second monotonic
          %%more = icmp ult i64 %%sum, 20
          br i1 %%more, label %%left, label %%end
        end:
          ret void
        }
        """
            .formatted(ofOdd, ofEven);
    Path file = Files.writeString(folder.resolve("k.ll"), text);
    String report =
        Cli.run("check", file, "--target=si", "--global=4", "--arg=buffer long[4] 0 0 0 0")
            .expect(4)
            .out();
    assertTrue(report.contains("several entries"), report);
  }

  /** In mode 8 floats round to nearest and doubles up. llc leaves halves to the hardware. */
  @Test
  void aHalfInAMixedModeIsNoFaultOfLlc() throws IOException {
    OutsideTools.requireProgram("llc-19");
    String text =
        """
        define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) strictfp {
          call void @llvm.set.rounding(i32 8)
          %r = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
          store half %r, ptr addrspace(1) %out
          ret void
        }
        """;
    Path file = Files.writeString(folder.resolve("k.ll"), text);
    List<String> launch =
        List.of("--target=si", "--global=1", "--arg=buffer half[1] 0", "--arg=float 1.0001");
    Cli.run("check", file, launch).expect(0);
    String report = Cli.run("check", file, launch, "--compiler=llc-19").expect(4).out();
    assertTrue(report.contains("whether halves round"), report);
  }

  private Cli run(String instructions, String... flags) throws IOException {
    String text =
        """
        define amdgpu_kernel void @k() {
          %%id = call i32 @llvm.amdgcn.workitem.id.x()
          %s
          ret void
        }
        """
            .formatted(instructions);
    return Cli.run(
        "run", Files.writeString(folder.resolve("k.ll"), text), "--global=2", List.of(flags));
  }
}
