package dev.lowtide.tests.released;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What was released at 8f68c30 keeps working. The files of {@code tests/released} never change. */
class ReleasedTest {
  private static final Path RELEASED = Project.file("tests/released");
  private static final Path REPRODUCER = RELEASED.resolve("reproducers/remainder.ll");
  private static final Path WRONG_RULE = Project.file("examples/rules/WrongRemainder.java");

  @TempDir Path folder;

  @Test
  void thePublicSurfaceOnlyGrows() throws IOException {
    List<String> released = Files.readAllLines(RELEASED.resolve("surface.txt"));
    Set<String> current = Surface.facts(folder);
    assertEquals(
        List.of(), released.stream().filter(fact -> !current.contains(fact)).toList(), "lost");

    List<String> areas = released.stream().map(ReleasedTest::areaOf).toList();
    assertEquals(
        List.of(),
        current.stream()
            .filter(fact -> fact.endsWith(Surface.REQUIRED) && areas.contains(areaOf(fact)))
            .filter(fact -> !released.contains(fact))
            .toList(),
        "users' annotations lack these");
  }

  private static String areaOf(String fact) {
    return fact.substring(0, fact.indexOf(':'));
  }

  @Test
  void storedObjectsRun() {
    assertAllPass(7, Cli.run("test", RELEASED.resolve("objects"), "--json"));
  }

  @ParameterizedTest
  @CsvSource({"si.o, s_endpgm, 3", "r600.o, CF_END, 3", "shader.o, s_endpgm, 1"})
  void storedObjectsDisassembleToTheEndOfEachKernel(String object, String end, int kernels) {
    String text = Cli.run("disasm", RELEASED.resolve("objects").resolve(object)).expect(0).out();
    assertEquals(kernels, text.lines().filter(line -> line.contains(end)).count(), text);
  }

  @ParameterizedTest
  @CsvSource({"si, emulator", "r600, emulator", "si, dag", "si, ir"})
  void storedLaunchesPass(String target, String executor) {
    OutsideTools.requireOpenCl();
    assertAllPass(
        8,
        Cli.run(
            "test", RELEASED.resolve("launches"), "--target", target, "--on", executor, "--json"));
  }

  @Test
  void aStoredReproducerPassesAndStillShowsItsRule() {
    assertAllPass(1, Cli.run("test", REPRODUCER, "--json"));
    Cli check = Cli.run("check", REPRODUCER, "--rules", WRONG_RULE, "--json").expect(1);
    assertEquals(List.of("example.wrong-remainder"), check.column("rule"));
    assertEquals(List.of("legalize"), check.column("stage"));
  }

  @Test
  void exitCodesKeepTheirMeaning() throws IOException {
    List<String> byZero =
        List.of("--arg", "buffer int[1] 0", "--arg", "int 1", "--arg", "int 0", "--global", "1");
    Path wrong = Files.writeString(folder.resolve("wrong.ll"), "\n nonsense\n");
    Path saxpy = RELEASED.resolve("launches/saxpy.ll");

    Cli.run("check", REPRODUCER).expect(0);
    Cli.run("test", REPRODUCER, "--rules", WRONG_RULE).expect(1);
    String error = Cli.run("compile", wrong).expect(2).err();
    assertTrue(error.startsWith(wrong + ":2:2: error: "), error);
    Cli.run("check", REPRODUCER, byZero).expect(3);
    Cli.run("check", saxpy, "--max-steps", 1).expect(4);
  }

  private static void assertAllPass(int tests, Cli run) {
    assertEquals(Collections.nCopies(tests, "pass"), run.expect(0).column("status"), run.out());
  }
}
