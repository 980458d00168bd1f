package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holding llc's code, or any object, to the IR. */
class OtherCompilersTest {
  private static final Path BUGS = Project.file("examples/llvm-bugs");
  private static final Path UDIV = BUGS.resolve("udiv_of_sign_extended.ll");
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  @TempDir Path folder;

  @BeforeAll
  static void requireTools() {
    List.of("llc-19", "llc-22", "llvm-mc-19").forEach(OutsideTools::requireProgram);
  }

  /** A pass on IR, one on regions, an optional one on machine code, and a range on each target. */
  @ParameterizedTest
  @CsvSource({
    "udiv_of_sign_extended, llc-19, amdgpu-codegenprepare",
    "phi_after_switch, llc-22, structurizecfg",
    "select_on_unordered_equal, llc-22, amdgpu-isel",
    "fptoui_to_i1, llc-19, amdgpu-isel..si-insert-waitcnts",
    "r600_sitofp_of_i64, llc-19, isel..r600cf"
  })
  void theFirstWrongPassIsNamed(String name, String llc, String pass) {
    assertEquals(List.of(pass), passes(BUGS.resolve(name + ".ll"), llc));
  }

  /** The IR that structurizecfg leaves here branches on poison, and ends all the same. */
  @Test
  void undefinedIrClearsNoPass() {
    assertEquals(
        List.of("fix-irreducible..si-pre-emit-peephole"),
        passes(BUGS.resolve("loop_counter_becomes_poison.ll"), "llc-22"));
  }

  @Test
  void aPlainFunctionAmongOthersIsBlamedAndReduced() {
    Path file = Project.file("tests/unlaunched/functions.ll");
    Path small = folder.resolve("small.ll");
    String report =
        Cli.run(
                "reduce",
                file,
                "--kernel=udiv_of_extended",
                "--target=si",
                "--compiler=llc-19",
                "-o",
                small)
            .expect(0)
            .out();
    assertTrue(report.contains("amdgpu-codegenprepare"), report);
    assertEquals(List.of("amdgpu-codegenprepare"), passes(small, "llc-19"));
  }

  @Test
  void thePageHasTheIrAroundThePass() {
    String page = Cli.run("explain", UDIV, "--compiler=llc-19").expect(0).out();
    assertTrue(
        page.matches(
            "(?s).*Before amdgpu-codegenprepare.*<del> *%q = udiv.*After amdgpu-codegenprepare.*<ins>[^\n]*32767.*"),
        page);
  }

  @Test
  void wordsReachLlc() {
    String optimized = Cli.run("compile", SAXPY, "--compiler=llc-19").expect(0).out();
    for (String word : List.of("-O0", "-global-isel")) {
      assertNotEquals(
          optimized,
          Cli.run("compile", SAXPY, "--compiler=llc-19", "--llc-arg", word).expect(0).out());
      Cli.run("check", SAXPY, "--target=si", "--compiler=llc-19", "--llc-arg", word).expect(0);
    }
    assertTrue(Cli.run("check", SAXPY, "--llc-arg=-O0").expect(2).err().contains("--compiler"));
  }

  @ParameterizedTest
  @CsvSource({"si, k.o", "si, k.s", "r600, k.o"})
  void anObjectIsHeldToTheIr(String target, String name) throws IOException {
    Path code = folder.resolve(name);
    Path other =
        write(
            "other.ll",
            Files.readString(SAXPY)
                .replace("fadd", "fsub")
                .replace("llvm.fmuladd", "llvm.amdgcn.fmed3"));
    Cli.run("compile", SAXPY, "--target", target, "--compiler=llc-19", "-o", code).expect(0);
    Cli result = Cli.run("check", SAXPY, "--object", code, "--json").expect(0);
    assertEquals(Set.of(target), Set.copyOf(result.column("target")));
    Cli.run("check", other, "--object", code).expect(1);
  }

  @Test
  void anObjectMayKeepAPixelInputForDeadCode() {
    Path file = Project.file("tests/shaders/si_first_input.ll");
    Path code = folder.resolve("k.o");
    OutsideTools.output(
        "llc-19", "-mcpu=tahiti", "-filetype=obj", file.toString(), "-o", code.toString());
    Cli result = Cli.run("check", file, "--kernel=dead", "--object", code, "--json").expect(0);
    assertEquals(List.of("match"), result.column("verdict"));
  }

  @Test
  void anObjectThatDoesNotFitIsNamed() throws IOException {
    Path code = folder.resolve("k.o");
    Cli.run("compile", SAXPY, "--target=si", "-o", code).expect(0);
    assertRefused(code + ":1:1: error: no kernel is named 'k'", UDIV, "--object", code);
    assertRefused("the object is for si", SAXPY, "--target=r600", "--object", code);
    Path text = write("k.s", "k:\n  v_nonsense v0\n");
    assertRefused(text + ":2:3: error:", UDIV, "--object", text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      llc -mtriple=amdgcn -mcpu=gfx900 < %s | llc -march=amdgcn -mcpu=tonga < %s | (gfx900, tonga)
      llc -mtriple=amdgcn \\                | -mcpu=fiji < %s                    | (fiji)
      llc -mtriple=amdgcn -mcpu=gfx900 < %s | llc -mtriple=amdgcn < %s           |
      llc -mtriple=r600 -mcpu=redwood < %s  | lowtide check %s                   |
      """)
  void runLinesForOtherChipsAreNoted(String first, String second, String chips) throws IOException {
    String text = "; RUN: " + first + "\n; RUN: " + second + "\n" + Files.readString(UDIV);
    String notes = Cli.run("check", write("k.ll", text)).expect(0).err();
    assertTrue(chips == null ? notes.isEmpty() : notes.contains("other chips " + chips), notes);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static void assertRefused(String words, Object... arguments) {
    String error = Cli.run("check", List.of(arguments)).expect(2).err();
    assertTrue(error.contains(words), error);
  }

  private static List<String> passes(Path file, String llc) {
    return Cli.run("check", file, "--compiler", llc, "--json").expect(1).column("pass");
  }

  @Test
  void aVectorIndexOutOfRangeIsNoFaultOfLlc() throws IOException {
    Path file =
        write(
            "index.ll",
            """
            define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %index, <32 x float> %all) {
              %changed = insertelement <32 x float> %all, float 2.0, i32 %index
              %third = extractelement <32 x float> %changed, i32 2
              store float %third, ptr addrspace(1) %out
              %next = getelementptr i32, ptr addrspace(1) %out, i32 1
              store i32 %index, ptr addrspace(1) %next
              ret void
            }
            """);
    String report =
        Cli.run(
                "check",
                file,
                "--target=si",
                "--compiler=llc-19",
                "--arg=buffer int[2] 0 0",
                "--arg=int 1000")
            .expect(0)
            .out();
    assertTrue(report.matches("(?s).*warning: .*m0 selects register.*"), report);
  }

  @Test
  void llcGetsNoLibertyFromAttributesAndNoSymbolToLink() throws IOException {
    Path file =
        write(
            "strict.ll",
            """
            @divisors = available_externally addrspace(4) constant [2 x double] [double 0.0, double 0.0]

            define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %index) "unsafe-fp-math"="true" {
              %place = getelementptr double, ptr addrspace(4) @divisors, i32 %index
              %divisor = load volatile double, ptr addrspace(4) %place
              %infinity = fdiv double 1.0, %divisor
              store double %infinity, ptr addrspace(1) %out
              ret void
            }
            """);
    Cli.run(
            "check",
            file,
            "--target=si",
            "--compiler=llc-19",
            "--arg=buffer double[1] 0",
            "--arg=int 1")
        .expect(0);
  }

  @Test
  void llcGetsNoPromiseThatTheReferenceIgnores() throws IOException {
    Path file =
        write(
            "promises.ll",
            """
            @text = addrspace(4) constant [15 x i8] c" nofpclass(nan)"

            define float @root(float nofpclass(sub) %x) {
              %root = call float @llvm.sqrt.f32(float %x), !fpmath !{float 2.0}
              ret float %root
            }

            define i64 @quotient(i64 range(i64 0, 100) %x, i64 range(i64 1, 100) %y) {
              %odd = or i64 %y, 1
              %quotient = udiv i64 %x, %odd
              ret i64 %quotient
            }
            """);
    Cli.run("check", file, "--target=si", "--compiler=llc-19").expect(0);
  }

  @Test
  void aDeadPixelInputMayShareALineWithPromises() throws IOException {
    Path file =
        write(
            "line.ll",
            """
            define amdgpu_ps float @f(i32 %first, float nofpclass(nan inf sub zero) %a, float nofpclass(nan inf sub zero) %e, float %b) { %c = mul i32 %first, 3 %d = mul i32 %first, 5
              ret float %b
            }
            """);
    Cli check = Cli.run("check", file, "--target=si", "--compiler=llc-19", "--json").expect(0);
    assertEquals(List.of("match"), check.column("verdict"));
  }

  @Test
  void aValueThatLlcLeavesToADriverIsNoMismatch() throws IOException {
    Path file =
        write(
            "size.ll",
            """
            define amdgpu_kernel void @size(ptr addrspace(1) %out) {
              %bytes = call i32 @llvm.amdgcn.groupstaticsize()
              store i32 %bytes, ptr addrspace(1) %out
              ret void
            }
            define amdgpu_kernel void @other(ptr addrspace(1) %out) {
              store i32 1, ptr addrspace(1) %out
              ret void
            }
            declare i32 @llvm.amdgcn.groupstaticsize()
            """);
    Cli check =
        Cli.run("check", file, "--target=si", "--compiler=llc-19", "--launches=1", "--json");
    assertEquals(List.of("compiler-failed", "match"), check.column("verdict"));
  }
}
