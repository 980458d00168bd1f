package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** OpenCL C, bitcode and objects, which come through outside tools. */
class OutsideInputsTest {
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String firstValue(Path file, Object... flags) {
    String out =
        Cli.run("run", file, "--on", "ir", "--arg", "buffer int[1] 0", List.of(flags))
            .expect(0)
            .out()
            .strip();
    return out.substring(out.lastIndexOf(' ') + 1);
  }

  @Test
  void theCacheFollowsHeadersAndMacros() throws IOException {
    OutsideTools.requireOpenCl();
    write("a b.h", "#define A 1\n");
    Path file =
        write("k.cl", "#include \"a b.h\"\nkernel void k(global int *out) { *out = A + B; }\n");
    assertEquals("11", firstValue(file, "-DB=10"));
    assertEquals("21", firstValue(file, "-D", "B=20", "-O0"));
    write("a b.h", "#define A 2\n");
    assertEquals("12", firstValue(file, "-DB=10"));
  }

  @Test
  void errorsNameTheLineOfTheSource() throws IOException {
    OutsideTools.requireOpenCl();
    Path test =
        write("k.program_test", "[config]\n[program source]\nkernel void k() {\n  oops;\n}\n");
    assertTrue(
        Cli.run("test", test)
            .expect(2)
            .err()
            .startsWith(test + ":4:3: error: use of undeclared identifier"));
    Path file =
        write("k.cl", "kernel void k(global int *out) {\n  out[0] = 1;\n  out[9] = 2;\n}\n");
    String fault = Cli.run("run", file, "--on", "ir", "--arg", "buffer int[1] 0").expect(3).err();
    assertTrue(fault.contains(file + ":3:"), fault);
    Path recursive =
        write(
            "r.cl",
            "\nint f(int n) { return n < 2 ? n : f(n - 1) * f(n - 2); }\nkernel void k(global int *p) { *p = f(*p); }");
    String refusal = Cli.run("compile", recursive).expect(2).err();
    assertTrue(refusal.startsWith(recursive + ":2:") && refusal.contains("recursion"), refusal);
  }

  @Test
  void aBuildMayBeExpectedToFail() throws IOException {
    OutsideTools.requireOpenCl();
    String head = "[config]\nexpect_build_fail: true\n[program source]\n";
    Cli.run("test", "--on", "ir", write("a.program_test", head + "oops")).expect(0);
    Cli.run("test", "--on", "ir", write("b.program_test", head + "kernel void k() {}")).expect(1);
  }

  @Test
  void aLaunchFileCannotPassClangAnyOption() throws IOException {
    OutsideTools.requireOpenCl();
    Path file =
        write("a.program_test", "[config]\nbuild_options: -fplugin=x.so\n[program source]\n");
    assertTrue(
        Cli.run("test", file).expect(2).err().contains("unsupported build option '-fplugin=x.so'"));
  }

  @Test
  void bitcodeAndObjectsRunAsTheirIrDoes() throws IOException {
    OutsideTools.requireProgram("llc-19");
    OutsideTools.output(
        "llvm-as-19", SAXPY.toString(), "-o", folder.resolve("saxpy.bc").toString());
    Cli.run("compile", SAXPY, "--compiler", "llc-19", "-o", folder.resolve("saxpy.o")).expect(0);
    String test =
        """
        [test]
        global_size: 2
        arg_in: 0 buffer float[2] 1 1
        arg_in: 1 buffer float[2] 1 2
        arg_in: 2 float 2
        arg_in: 3 int 2
        arg_out: 0 buffer float[2] 3 5
        """;
    Cli.run(
            "test",
            write("a.program_test", "[config]\nprogram_source_file: saxpy.bc\n" + test),
            "--on",
            "ir")
        .expect(0);
    Cli.run("test", write("b.program_test", "[config]\nprogram_binary_file: saxpy.o\n" + test))
        .expect(0);
    assertTrue(Cli.run("disasm", folder.resolve("saxpy.o")).expect(0).out().contains("s_endpgm"));
  }

  @Test
  void checkFindsTheWrongDivisionOfLlc19() {
    OutsideTools.requireProgram("llc-19");
    List<String> flags = List.of("--compiler", "llc-19", "--target", "si", "--json");
    assertEquals(List.of("match"), Cli.run("check", SAXPY, flags).expect(0).column("verdict"));
    Cli wrong = Cli.run("check", Project.file("tests/cases/udiv_leading_ones.ll"), flags).expect(1);
    assertEquals(List.of("mismatch"), wrong.column("verdict"));
    assertEquals(List.of("machine-code"), wrong.column("stage"));
  }

  @Test
  void aCrashOfLlcIsAVerdict() throws IOException {
    Path llc = write("llc", "#!/bin/sh\nkill -SEGV $$\n");
    assertTrue(llc.toFile().setExecutable(true));
    Cli result = Cli.run("check", SAXPY, "--compiler", llc, "--target", "si", "--json").expect(4);
    assertEquals(List.of("compiler-failed"), result.column("verdict"));
    assertTrue(
        result.column("detail").getFirst().endsWith("llc crashed with signal 11"), result.out());
  }
}
