package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What LLVM's own tests use, and kernels seldom do. */
class LlvmIdiomsTest {
  private static final Path FOLDER = Project.file("tests/idioms");

  @TempDir Path folder;

  /** llc's code on the emulator is a second opinion on what each of them means. */
  @ParameterizedTest
  @CsvSource({
    "graphics, si, lowtide",
    "graphics, r600, lowtide",
    "graphics, si, llc-19",
    "bfloat, si, lowtide",
    "buffers, si, lowtide",
    "buffers, si, llc-19",
    "c_math, r600, lowtide",
    "si_arithmetic, si, lowtide",
    "si_arithmetic, si, llc-19",
    "idioms, si, lowtide",
    "idioms, r600, lowtide",
    "idioms, si, llc-19"
  })
  void match(String name, String target, String compiler) {
    if (!compiler.equals("lowtide")) {
      OutsideTools.requireProgram(compiler);
    }
    Cli.run(
            "check",
            FOLDER.resolve(name + ".ll"),
            "--target",
            target,
            "--compiler",
            compiler,
            "--launches=40")
        .expect(0);
  }

  @Test
  void whatIsStoredAtAnUndefAddressIsCompared() {
    String report =
        Cli.run(
                "check",
                FOLDER.resolve("idioms.ll"),
                "--kernel=sinks",
                "--target=si",
                "--rules",
                Project.file("tests/verdicts/Gross.java"))
            .expect(1)
            .out();
    assertTrue(report.contains("idioms.ll:6:") && report.contains("each undef address"), report);
  }

  @Test
  void aLaunchThatIsGivenStillFaultsThere() {
    Cli.run(
            "check",
            FOLDER.resolve("idioms.ll"),
            "--kernel=sinks",
            "--global=1",
            "--arg=float 1",
            "--arg=int4 1 2 3 4")
        .expect(3);
  }

  @Test
  void aFunctionOfTheFileKeepsItsBodyWhateverItsName() throws IOException {
    String text =
        """
        define amdgpu_kernel void @k(ptr addrspace(1) %out) {
          %r = call float @fabsf(float -1.0)
          store float %r, ptr addrspace(1) %out
          ret void
        }
        define float @fabsf(float %x) {
          ret float 42.0
        }
        """;
    Path file = Files.writeString(folder.resolve("k.ll"), text);
    assertTrue(
        Cli.run("run", file, "--global=1", "--arg=buffer float[1] 0")
            .expect(0)
            .out()
            .contains("42"));
  }

  /** The descriptor has two records of two dwords, and the buffer is twice as long. */
  @ParameterizedTest
  @CsvSource({"ir, lowtide", "dag, lowtide", "emulator, lowtide", "emulator, llc-19"})
  void aDescriptorEndsItsBuffer(String executor, String compiler) throws IOException {
    if (!compiler.equals("lowtide")) {
      OutsideTools.requireProgram(compiler);
    }
    String text =
        """
      ; /*!
      ; [config]
      ; [test]
      ; global_size: 4 1 1
      ; local_size: 4 1 1
      ; arg_in: 0 buffer int[8] 10 11 12 13 14 15 16 17
      ; arg_out: 0 buffer int[8] 0 11 1 13 14 15 16 17
      ; arg_out: 1 buffer int[4] 11 13 0 0
      ; !*/
      define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %out) {
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %d = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 8, i32 2, i32 491436)
        %r = call i32 @llvm.amdgcn.struct.ptr.buffer.load.i32(ptr addrspace(8) %d, i32 %id, i32 4, i32 0, i32 0)
        call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %d, i32 %id, i32 0, i32 0, i32 0)
        %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
        store i32 %r, ptr addrspace(1) %at
        ret void
      }
      """;
    Cli.run(
            "test",
            Files.writeString(folder.resolve("k.ll"), text),
            "--on",
            executor,
            "--compiler",
            compiler)
        .expect(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"only_local", "on_the_stack"})
  void whatIsLeftInLocalOrPrivateMemoryIsCompared(String kernel) {
    Cli.run(
            "check",
            FOLDER.resolve("idioms.ll"),
            "--kernel=" + kernel,
            "--target=si",
            "--rules",
            Project.file("tests/verdicts/Gross.java"))
        .expect(1);
  }

  /** What a card would do is Lowtide's gap, and so not the kernel's fault. */
  @ParameterizedTest
  @CsvSource({
    "0x7ffac, undefined, SI has no store of data format 15",
    "0x0afac, undefined, SI has no store of data format 1 with USCALED",
    "0x37fac, inconclusive, unsupported: a store of data format 6 with FLOAT",
    "0x77fad, inconclusive, reorders the components",
    "0x877fac, inconclusive, adds the lane's number"
  })
  void aDescriptorWithoutAMeaningIsAFault(String flags, String verdict, String words)
      throws IOException {
    String text =
        """
      define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %flags) {
        %d = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 16, i32 %flags)
        call void @llvm.amdgcn.raw.ptr.buffer.store.format.f32(float 1.0, ptr addrspace(8) %d, i32 0, i32 0, i32 0)
        ret void
      }
      """;
    Path file = Files.writeString(folder.resolve("k.ll"), text);
    List<String> launch = List.of("--target=si", "--global=1", "--arg=buffer int[4] 1 2 3 4");
    String last = "--arg=uint " + flags;
    Cli.run("run", file, launch, "--arg=uint 0x77fac").expect(0);
    assertTrue(Cli.run("run", file, launch, last).expect(3).err().contains("trap"));
    String report =
        Cli.run("check", file, launch, last).expect(verdict.equals("undefined") ? 3 : 4).out();
    assertTrue(report.contains(verdict) && report.contains(words), report);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i32 %x              | %r = call i64 asm "", "=v,0"(i32 %x)      | input of another type
          i32 %x              | %r = call i32 asm "", "=v,=v,1,0"(i32 %x) | input of another type
          ptr addrspace(2) %x | store i32 1, ptr addrspace(2) %x          | global data share
          """)
  void aRefusalNamesItsCause(String parameter, String instruction, String words)
      throws IOException {
    String text = "define amdgpu_kernel void @k(%s) {\n%s\nret void\n}";
    Path file = Files.writeString(folder.resolve("k.ll"), text.formatted(parameter, instruction));
    String error = Cli.run("check", file, "--target=si").expect(2).err();
    assertTrue(error.contains(words), error);
  }

  @Test
  void aVariableMayLieAtAddressZero() throws IOException {
    String text =
        """
      define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %address) {
        %variable = alloca i32, addrspace(5)
        %other = inttoptr i32 %address to ptr addrspace(5)
        %same = icmp eq ptr addrspace(5) %variable, %other
        %r = zext i1 %same to i32
        store i32 %r, ptr addrspace(1) %out
        ret void
      }
      """;
    Path file = Files.writeString(folder.resolve("k.ll"), text);
    List<String> launch = List.of("--target=si", "--global=1", "--arg=buffer int[1] 7");
    Cli.run("check", file, launch, "--arg=int 0").expect(4);
    Cli.run("check", file, launch, "--arg=int -1").expect(0);
  }

  @Test
  void anIntrinsicMayBeCalledWithTwoTypesUnderOneName() throws IOException {
    String text =
        """
      define i64 @f(i32 %x, i64 %y) {
        %narrow = call i32 @llvm.ctpop(i32 %x)
        %wide = call i64 @llvm.ctpop(i64 %y)
        ret i64 %wide
      }
      """;
    Cli.run("check", Files.writeString(folder.resolve("f.ll"), text), "--launches=2").expect(0);
  }

  /** llc takes the other bits of such a byte for zeros, as it may. */
  @Test
  void localMemoryIsFilledWithTheTypeThatIsRead() throws IOException {
    OutsideTools.requireProgram("llc-19");
    String text =
        """
      define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %in) {
        %flag = load i1, ptr addrspace(3) %in
        %r = zext i1 %flag to i32
        store i32 %r, ptr addrspace(1) %out
        ret void
      }
      """;
    Cli.run(
            "check",
            Files.writeString(folder.resolve("k.ll"), text),
            "--compiler=llc-19",
            "--launches=20")
        .expect(0);
  }
}
