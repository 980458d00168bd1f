package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exit codes, JSON and error messages, which scripts rely on. None of it needs an outside tool. */
class CommandLineTest {
  private static final Path SAXPY = Project.file("examples/saxpy.ll");
  private static final List<String> ON_IR = List.of("--on", "ir");

  @TempDir Path folder;

  private static List<String> saxpyArguments(String y, int n) {
    return List.of(
        "--global",
        "4",
        "--arg",
        y,
        "--arg",
        "buffer float[4] 1 2 3 4",
        "--arg",
        "float 2",
        "--arg",
        "int " + n);
  }

  private Path saxpyWith(String name, String old, String replacement) throws IOException {
    String text = Files.readString(SAXPY);
    assertTrue(text.contains(old), old);
    return Files.writeString(folder.resolve(name), text.replace(old, replacement));
  }

  private static void assertError(Cli result, String start) {
    assertTrue(result.expect(2).err().startsWith(start), result.err());
    assertFalse(result.err().contains("\tat "), result.err());
  }

  @Test
  void helpIsACommandToo() {
    assertEquals(Cli.run("--help").out(), Cli.run("help").expect(0).out());
    assertTrue(Cli.run("help", "run").expect(0).out().startsWith("Usage: lowtide run"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"compile", "explain"})
  void anInputIsNotOverwrittenUnderAnotherName(String command) throws IOException {
    Path real = Files.copy(SAXPY, folder.resolve("real.ll"));
    Path link = Files.createSymbolicLink(folder.resolve("link.ll"), real);
    assertError(
        Cli.run(command, link, "-o", real), link + ":1:1: error: the output would overwrite");
    assertEquals(Files.readString(SAXPY), Files.readString(real));
  }

  @Test
  void runShowsTheBuffers() {
    Cli result =
        Cli.run("run", SAXPY, ON_IR, saxpyArguments("buffer float[4] repeat 1", 3)).expect(0);
    assertTrue(result.out().contains("0: float[4] 3.0 5.0 7.0 1.0\n"), result.out());
    assertEquals("", result.err());
  }

  @Test
  void eachRepeatStartsFromTheInitialBuffers() {
    JsonObject line =
        Cli.run(
                "run",
                SAXPY,
                ON_IR,
                "--json",
                "--repeat",
                3,
                saxpyArguments("buffer float[4] repeat 1", 4))
            .expect(0)
            .json()
            .getFirst();
    assertEquals(
        List.of("name", "kernel_seconds", "instructions", "runtime", "buffers"),
        List.copyOf(line.keySet()));
    assertEquals(3, line.getAsJsonArray("kernel_seconds").size());
    assertEquals(
        "{\"index\":0,\"sha256\":\"4f5100aef67e143d7b8d00e4b4f5c9fa2be2837a39776b74b547b4ac08ba5aab\"}", // sha256sum of the floats 3, 5, 7 and 9
        line.getAsJsonArray("buffers").get(0).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"y.npy", "ÿ raw"})
  void aSavedBufferCanBeReadBack(String name) {
    Path saved = folder.resolve(name);
    Cli.run(
            "run",
            SAXPY,
            ON_IR,
            saxpyArguments("buffer float[4] repeat 1", 4),
            "--save",
            "0=" + saved)
        .expect(0);
    Cli again =
        Cli.run("run", SAXPY, ON_IR, saxpyArguments("buffer float[4] @" + saved, 4)).expect(0);
    assertTrue(again.out().contains("5.0 9.0 13.0 17.0"), again.out());
  }

  @Test
  void aFaultIsExit3AndSavesNothing() {
    Path saved = folder.resolve("y.npy");
    Cli result =
        Cli.run(
                "run",
                SAXPY,
                ON_IR,
                saxpyArguments("buffer float[2] 1 1", 4),
                "--save",
                "0=" + saved)
            .expect(3);
    assertTrue(result.err().contains("saxpy"), result.err());
    assertFalse(Files.exists(saved));
    Cli.run("run", SAXPY, ON_IR, "--max-steps", 3).expect(3);
  }

  @Test
  void testReportsEachOutcome() throws IOException {
    saxpyWith("a.ll", "", "");
    saxpyWith("b.ll", "repeat 3 5 7 9", "repeat 3 5 8 9");
    saxpyWith("c.ll", "[config]", "[config]\n; require_device_extensions: cl_khr_gl_sharing");
    saxpyWith("d.ll", "fmul", "fmule");
    Cli result = Cli.run("test", folder, ON_IR, "--json").expect(1);
    assertEquals(List.of("pass", "fail", "skip", "error"), result.column("status"));
    assertEquals(
        "argument 0[2]: expected 8.0 (0x41000000), got 7.0 (0x40e00000); 250 of 1000 values differ",
        result.json().get(1).get("reason").getAsString());
    Cli.run("test", folder.resolve("c.ll"), ON_IR).expect(0);
    Cli.run("test", folder.resolve("d.ll"), ON_IR).expect(2);
  }

  @Test
  void onlyALenientTestLetsAnAccessOutOfBoundsThrough() throws IOException {
    Path file = saxpyWith("a.ll", "3 int 1000", "3 int 1024");
    assertEquals(
        List.of("fail"), Cli.run("test", file, ON_IR, "--json").expect(3).column("status"));
    assertTrue(Cli.run("test", file, ON_IR, "--lenient").expect(0).err().contains("warning"));
  }

  @Test
  void anExpectedFailureMustFail() throws IOException {
    Cli.run("test", saxpyWith("a.ll", "[test]", "[test]\n; expect_test_fail: true"), ON_IR)
        .expect(1);
    Cli.run("test", saxpyWith("b.ll", "3 5 7 9", "0\n; expect_test_fail: true"), ON_IR).expect(0);
  }

  @Test
  void checkFindsThatOurCodeMatches() {
    assertEquals(
        SAXPY
            + ": saxpy: si: match\n  compared 1 launch and 4,000 defined bytes; 100% of the IR ran\n",
        Cli.run("check", SAXPY, "--target", "tahiti").expect(0).out());
  }

  @Test
  void aCompiledObjectRunsAndDisassembles() {
    Path object = folder.resolve("saxpy.o");
    assertEquals("", Cli.run("compile", SAXPY, "-o", object).expect(0).out());
    Cli result = Cli.run("run", object, saxpyArguments("buffer float[4] repeat 1", 4)).expect(0);
    assertTrue(result.out().contains("3.0 5.0 7.0 9.0"), result.out());
    assertTrue(Cli.run("disasm", object).expect(0).out().contains("s_endpgm"));
    assertError(
        Cli.run("disasm", object, "--target", "r600"),
        object + ":1:1: error: the object is for si");
  }

  @Test
  void checkCallsAFaultyLaunchUndefined() {
    Cli result =
        Cli.run("check", SAXPY, "--json", saxpyArguments("buffer float[2] 1 1", 4)).expect(3);
    assertEquals(List.of("si", "r600"), result.column("target"));
    assertEquals(List.of("undefined", "undefined"), result.column("verdict"));
    assertEquals(
        List.of("file", "name", "target", "verdict", "stage", "rule", "detail"),
        List.copyOf(result.json().getFirst().keySet()).subList(0, 7));
    assertEquals("{\"out-of-bounds\":1}", result.json().getFirst().get("dropped").toString());
    Cli.run("check", SAXPY, "--max-steps", 3).expect(4);
  }

  @Test
  void aWindowsFileGivesTheSameResult() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("größe.ll"),
            "\uFEFF; naïve\r\n" + Files.readString(SAXPY).replace("\n", "\r\n"));
    Cli.run("test", file, ON_IR).expect(0);
  }

  @Test
  void aBadProgramIsExit2AndLeavesTheOutputAlone() throws IOException {
    Path bad =
        Files.writeString(
            folder.resolve("bad.ll"), "define void @f() {\n  %x = frobnicate i32 1\n}\n");
    Path out = Files.writeString(folder.resolve("out.s"), "old");
    assertError(Cli.run("compile", bad, "-o", out), bad + ":2:8: error: ");
    assertEquals("old", Files.readString(out));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(2, files.count());
    }
  }

  @Test
  void oneBadFileDoesNotStopTheRest() {
    Path out = folder.resolve("out");
    assertError(
        Cli.run("compile", "--emit", "ir", "absent.ll", SAXPY, "-o", out),
        "absent.ll:1:1: error: cannot read");
    assertTrue(Files.exists(out.resolve("saxpy.ll")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "2 float 2|2 int 2|argument 2 of kernel saxpy has type float, but the launch gives int",
        "3 int 1000|3 long 1000|argument 3 of kernel saxpy has type i32 and 4 bytes",
        "3 int 1000|3 buffer int[1] 0|argument 3 of kernel saxpy is a value of type i32",
        "3 int 1000|4 int 1000|there is no argument 4",
        "arg_in: 3 int 1000|# none|the launch lacks argument 3",
        "kernel_name: saxpy|kernel_name: axpy|no kernel is named 'axpy'; the program has saxpy",
        "local_size: 64|local_size: 48|the local size 48 does not divide the global size 1024",
        "global_size: 1024|global_size: 0|the global size is 0"
      })
  void aLaunchMustFitItsKernel(String old, String replacement, String reason) throws IOException {
    Path file = saxpyWith("a.ll", old, replacement);
    Cli result = Cli.run("run", file, ON_IR);
    assertError(result, file + ":");
    assertTrue(result.err().contains(reason), result.err());
  }

  @Test
  void badFlagsAreExit2() {
    assertError(Cli.run("run", SAXPY, "--target", "gfx900"), "lowtide: error: ");
    assertError(Cli.run("run", SAXPY, "--threads", 0), "lowtide: error: ");
    assertError(
        Cli.run("run", SAXPY, "--arg", "float x"), "<--arg 0>:1:7: error: expected a number");
    assertError(
        Cli.run("run", SAXPY, "--compiler", folder.resolve("llc")),
        SAXPY + ":1:1: error: the compiler");
    assertError(Cli.run("rnu"), "lowtide: error: ");
    Cli.run().expect(2);
  }

  @Test
  void aCorruptObjectIsExit2() throws IOException {
    Path object = Files.write(folder.resolve("a.o"), new byte[] {0x7f, 'E', 'L', 'F', 2, 1});
    assertError(Cli.run("disasm", object), object + ":1:1: error: ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compile", "run", "test", "check", "prove", "fuzz", "reduce", "rules", "disasm", "doctor"
      })
  void helpHasAnExample(String command) {
    assertTrue(
        Cli.run(command, "--help").expect(0).out().contains("Example:\n  lowtide " + command));
  }
}
