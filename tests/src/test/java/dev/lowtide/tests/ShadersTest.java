package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.r600.decode.R600Function;
import dev.lowtide.emulator.si.decode.SiShader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shaders on every executor and on the command line, with our code and with llc's. */
class ShadersTest {
  private static final Path SI = Project.file("tests/shaders/si.ll");
  private static final Path R600 = Project.file("tests/shaders/r600.ll");

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> launchesGiveTheirValues() {
    return FileTests.of("tests/shaders", Configuration.all());
  }

  /** With no triple either, since each file's intrinsics name its target. */
  @ParameterizedTest
  @CsvSource({"si, lowtide", "si, llc-19", "r600, lowtide", "r600, llc-19"})
  void checkNeedsNoLaunch(String target, String compiler) throws IOException {
    requireCompiler(compiler);
    String text = Files.readString(target.equals("si") ? SI : R600);
    String shaders =
        text.substring(text.indexOf("!*/") + 3).replaceFirst("(?s)define amdgpu_kernel.*", "");
    Cli run = Cli.run("check", write(shaders), "--compiler", compiler, "--json").expect(0);
    assertEquals(Set.of("match"), Set.copyOf(run.column("verdict")));
    assertEquals(Set.of(target), Set.copyOf(run.column("target")));
    assertEquals(shaders.split("define amdgpu_", -1).length - 1, run.json().size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"lowtide", "llc-19"})
  void theInputMasksAreLlcs(String compiler) {
    requireCompiler(compiler);
    byte[] object = Program.load(SI, Options.defaults().withCompiler(compiler)).object();
    Map<String, List<Integer>> masks = new TreeMap<>();
    SiShader.all(ElfFile.parse(object)).stream()
        .filter(SiShader::isPixel)
        .forEach(
            shader ->
                masks.put(
                    shader.symbol().name(),
                    List.of(shader.enabledInputs(), shader.allocatedInputs())));
    assertEquals(
        Map.of(
            "pixel",
            List.of(0x202, 0x202),
            "position_only",
            List.of(0x101, 0x101),
            "linear_and_w",
            List.of(0x811, 0x811),
            "initial_inputs",
            List.of(4, 7),
            "lanes",
            List.of(1, 1)),
        masks);
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void llcsExportsDisassembleToItsText(String target) {
    OutsideTools.requireProgram("llc-19");
    Program program =
        Program.load(target.equals("si") ? SI : R600, Options.defaults().withCompiler("llc-19"));
    Function<String, List<String>> exports =
        text ->
            text.lines()
                .map(line -> line.replaceFirst(";.*", "").strip())
                .filter(line -> line.matches("(exp |EXPORT|CALL_FS|VTX_READ_eg).*"))
                .toList();
    assertFalse(exports.apply(program.assembly()).isEmpty());
    assertEquals(exports.apply(program.assembly()), exports.apply(program.disassembly()));
  }

  @Test
  void zerosAndOnesTakeNoInstruction() {
    assertTrue(
        Program.load(R600, Options.defaults())
            .assembly()
            .matches("(?s).*EXPORT T\\d+\\.([XYZW])01\\1\n.*EXPORT T2\\.YYXW\n.*"));
  }

  /** A wave may skip either arm, so neither can have the mark. */
  @Test
  void theLastExportOfEachTypeIsDone() {
    ElfFile file = ElfFile.parse(Program.load(R600, Options.defaults()).object());
    Map<String, List<Boolean>> marks = new HashMap<>();
    for (R600Function function : R600Function.kernels(file)) {
      marks.put(
          function.symbol().name(),
          function.decode(file.section(".text").orElseThrow().bytes()).stream()
              .filter(dev.lowtide.emulator.r600.decode.ControlFlow.Output.class::isInstance)
              .map(
                  export -> ((dev.lowtide.emulator.r600.decode.ControlFlow.Output) export).isDone())
              .toList());
    }
    assertEquals(List.of(true, false, true), marks.get("transform"));
    assertEquals(List.of(false, false, true), marks.get("branch"));
  }

  @Test
  void anObjectRunsByTheTypesOfItsLaunch() {
    Path object = folder.resolve("shaders.o");
    Cli.run("compile", SI, "--emit", "obj", "-o", object).expect(0);
    Cli vertex =
        Cli.run(
                "run",
                object,
                "--kernel",
                "vertex",
                "--global",
                "2",
                "--arg",
                "inreg int 1",
                "--arg",
                "inreg buffer float2[3] 0 0 1 2 3 4",
                "--arg",
                "buffer int[2] 1 0")
            .expect(0);
    assertTrue(
        vertex.out().contains("3 (pos0): float4[2] 3.0 4.0 0.0 1.0 1.0 2.0 0.0 1.0"), vertex.out());
    Cli.run("compile", R600, "--emit", "obj", "-o", object).expect(0);
    Cli palette =
        Cli.run(
                "run",
                object,
                "--kernel",
                "palette",
                "--arg",
                "cb2 buffer float4[2] 1 2 3 4 5 6 7 8",
                "--arg",
                "int4 1 0 0 0")
            .expect(0);
    assertTrue(palette.out().contains("(pixel0): float4[1] 5.0 6.0 7.0 8.0"), palette.out());
  }

  /** llc 19 takes -0.0 for the swizzle's zero. */
  @Test
  void aWrongExportIsNamedAndReduced() throws IOException {
    OutsideTools.requireProgram("llc-19");
    Path file =
        write(
            """
        declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
        define amdgpu_ps void @main(<4 x float> inreg %in) {
          %c = load <4 x float>, ptr addrspace(9) null
          %v = insertelement <4 x float> %c, float -0.0, i32 2
          call void @llvm.r600.store.swizzle(<4 x float> %in, i32 0, i32 0)
          call void @llvm.r600.store.swizzle(<4 x float> %v, i32 1, i32 0)
          ret void
        }
        """);
    Cli check = Cli.run("check", file, "--compiler", "llc-19").expect(1);
    assertTrue(check.out().contains("output pixel1[0].s2: the IR gives -0.0"), check.out());
    Path reduced = folder.resolve("reduced.ll");
    Cli.run("reduce", file, "--compiler", "llc-19", "-o", reduced);
    Cli.run("check", reduced, "--compiler", "llc-19").expect(1);
    Cli.run("test", reduced).expect(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      si   | pixel   | float 1                  | points to global memory
      si   | scratch | buffer int[4] repeat 1   | is in SGPRs, so it has one value
      si   | lanes   | buffer float[3] repeat 1 | 4 bytes for each of 4 work-items, but the launch gives 12
      si   | vertex  | int 1                    | lacks argument 1
      r600 | palette | int4 0 0 0 0             | reads constant buffer 2, and the launch lacks it
      """)
  void aLaunchThatDoesNotFitIsRefused(
      String target, String shader, String argument, String message) {
    Cli run =
        Cli.run(
                "run",
                target.equals("si") ? SI : R600,
                "--kernel",
                shader,
                "--global",
                "4",
                "--arg",
                argument)
            .expect(2);
    assertTrue(run.err().contains(message), run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ir", "dag", "emulator"})
  void aFetchPastAConstantBufferIsAFault(String executor) {
    Cli run =
        Cli.run(
                "run",
                R600,
                "--on",
                executor,
                "--kernel",
                "palette",
                "--arg",
                "int4 2 0 0 0",
                "--arg",
                "cb2 buffer float4[2] repeat 1")
            .expect(3);
    assertTrue(
        run.err().matches("(?s).*offset 32 of constant buffer (cb)?2, which has 32 bytes.*"),
        run.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      si   | float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 0, i32 0) | llvm.amdgcn.interp.mov
      si   | i32 @llvm.amdgcn.workitem.id.x()                          | in a shader
      si   | void @llvm.r600.store.swizzle(<4 x float> undef, i32 0, i32 0) | llvm.r600.store.swizzle
      si   | void @llvm.amdgcn.exp.i32(i32 10, i32 1, i32 0, i32 0, i32 0, i32 0, i1 0, i1 0) | no export target 10
      r600 | void @llvm.r600.store.swizzle(<4 x float> undef, i32 0, i32 3) | no export of type 3
      r600 | <4 x float> @llvm.r600.tex(<4 x float> undef, i32 0)      | llvm.r600.tex
      """)
  void whatNeedsMoreThanRegistersIsUnsupported(String target, String call, String message)
      throws IOException {
    String declaration = call.replaceAll(" (\\d+|undef)(?=[,)])", "");
    Path file =
        write(
            "declare %s\ndefine amdgpu_ps void @main() {\n  call %s\n  ret void\n}\n"
                .formatted(declaration, call));
    Cli run = Cli.run("check", file, "--target", target).expect(2);
    assertTrue(run.err().contains("shader.ll:3:") && run.err().contains(message), run.err());
  }

  private static void requireCompiler(String compiler) {
    if (!compiler.equals("lowtide")) {
      OutsideTools.requireProgram(compiler);
    }
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("shader.ll"), text);
  }
}
