package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.OutsideTools.Outcome;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clients of {@code tests/clients}, through the start script and the system's ICD loader. */
class DriverTest {
  private static final String PYTHON = "/usr/bin/python3";

  @TempDir static Path folder;

  @BeforeAll
  static void buildTheClient() {
    OutsideTools.requireOpenCl();
    OutsideTools.require(
        Files.exists(Project.file("launcher/target/lib/lowtide-launcher.jar")),
        "the packaged launcher");
    OutsideTools.require(Files.exists(Path.of("/usr/include/CL/cl.h")), "ocl-icd-opencl-dev");
    OutsideTools.output(
        "clang-19",
        Project.file("tests/clients/api.c").toString(),
        "-o",
        folder.resolve("api").toString(),
        "-lOpenCL",
        "-pthread");
  }

  /** Runs a line of shell in the folder. {@code $TOP} is the project's. */
  private static Outcome shell(int status, String line) {
    var builder = new ProcessBuilder("bash", "-c", line).directory(folder.toFile());
    builder.environment().put("TOP", Project.file(".").toString());
    builder.environment().put("LOWTIDE_LIB", Project.file("launcher/target/lib").toString());
    builder.environment().put("PYOPENCL_NO_CACHE", "1");
    builder
        .environment()
        .merge(
            "PATH",
            Project.file("launcher/src/main/bin").toString(),
            (old, first) -> first + ":" + old);
    Outcome outcome = OutsideTools.run(builder, new byte[0]);
    assertEquals(status, outcome.status(), outcome.out() + outcome.err());
    return outcome;
  }

  private static Outcome python(int status, String flags, String script) {
    OutsideTools.requirePyOpenCl();
    return shell(status, "lowtide opencl " + flags + " -- " + PYTHON + " \"$TOP\"/" + script);
  }

  /** Each of the texts is there exactly once, before the counts of repeats. */
  private static void assertReported(Outcome outcome, String... texts) {
    List<String> lines =
        outcome.err().lines().filter(line -> !line.contains("more like this")).toList();
    for (String text : texts) {
      assertEquals(
          1,
          lines.stream().filter(line -> line.contains(text)).count(),
          text + " in\n" + outcome.err());
    }
  }

  private static List<Path> launchFiles(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.filter(file -> file.toString().endsWith(".program_test")).sorted().toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--target si", "--target r600", "--on dag", "--on ir"})
  void aClientInCGetsItsResultsAndErrorCodes(String flags) {
    Outcome outcome =
        shell(
            0,
            "lowtide opencl "
                + flags
                + " -- ./api process buffers rectangles events threads programs arguments mistakes");
    assertEquals(new Outcome(0, "released\n", ""), outcome);
  }

  @Test
  void aProgramsOwnCrashStaysItsOwn() throws IOException {
    Files.writeString(
        folder.resolve("crash.c"),
        """
        int clGetPlatformIDs(unsigned, void *, unsigned *);
        int main(void) {
          unsigned count = 0;
          clGetPlatformIDs(0, 0, &count);
          return count == 1 ? *(volatile int *)8 : 1;
        }
        """);
    int bySegmentationFault = 128 + 11;
    Outcome outcome =
        shell(bySegmentationFault, "clang-19 crash.c -o crash -lOpenCL && lowtide opencl ./crash");
    assertEquals("", outcome.out());
  }

  @Test
  void clinfoFindsNoError() {
    OutsideTools.requireProgram("clinfo");
    Outcome outcome = shell(0, "lowtide opencl --target r600 clinfo");
    assertTrue(outcome.out().contains("Lowtide cypress"), outcome.out());
    assertFalse(outcome.out().contains("<") || !outcome.err().isEmpty(), outcome.toString());
  }

  @Test
  void aWrongCallIsExplainedOnce() {
    Outcome outcome = shell(0, "lowtide opencl --check -- ./api mistakes");
    assertReported(
        outcome,
        "clEnqueueReadBuffer: CL_INVALID_VALUE: offset and size: 4 bytes from offset ",
        "ptr does not point to 4 bytes of memory",
        "CL_INVALID_ARG_SIZE: argument 1 (int* y) of kernel k: arg_size is 4, but must be 8",
        "argument 1 (int* y) of kernel k has been released");
    assertTrue(outcome.err().contains("3 more like this: clEnqueueReadBuffer"), outcome.err());
  }

  @Test
  void aFaultNamesItsLineAndAnEndlessKernelEnds() {
    Outcome outcome = shell(3, "lowtide opencl --max-steps 100000 -- ./api fault endless");
    assertReported(
        outcome, "out-of-bounds write", "2 | x[i] = 1;", "step limit", "2 | while (x[1]) {}");
    assertTrue(outcome.err().contains("2 more like this: fault"), outcome.err());
  }

  @Test
  void theExitCodeIsTheProgramsUnlessThatIsZero() {
    shell(7, "lowtide opencl ./api fault 7 --help");
    shell(3, "LC_ALL= lowtide opencl -- sh -c './api fault && test -z \"$LC_ALL\"'");
    Outcome outcome = shell(3, "eval \"$(lowtide opencl --env --check)\"; ./api fault");
    assertEquals("released\n", outcome.out());
    assertReported(outcome, "checked 3 launches: 3 undefined");
    shell(2, "lowtide opencl -- ./absent");
    assertReported(shell(2, "lowtide opencl --compiler llc-0 -- ./api"), "llc-0");
  }

  @Test
  void namesAndOutputAreUtf8InAnyLocale() {
    Outcome outcome =
        shell(
            0,
            """
            name=$'gr\\303\\274n' && mkdir $name && cd $name && echo "#define WORD \\"$name\\"" > word.h
            LC_ALL=C lowtide opencl --capture $name ../api print && test -e $name/k-1.cl
            """);
    assertEquals(new Outcome(0, "grün0 grün1 released\n", ""), outcome);
  }

  @Test
  void doctorSaysWhatTheShimNeeds() {
    String line = "XDG_CACHE_HOME=$PWD/empty LOWTIDE_CLANG=absent lowtide ";
    assertTrue(
        shell(0, line + "doctor")
            .out()
            .contains("the driver cannot be built: clang was not found"));
    assertReported(shell(2, line + "opencl true"), "install Debian's clang-19");
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void imagesFollowTheSpecification(String target) {
    assertEquals(
        "80 formats, 120 samplers\n",
        python(0, "--target " + target, "tests/clients/images.py").out());
  }

  @Test
  void aRaceIsReportedAsGettingStartedShows() throws IOException {
    Outcome outcome = python(3, "--check", "examples/opencl/differences.py");
    String page = Files.readString(Project.file("docs/getting-started.md"));
    assertTrue(outcome.err().contains("data race"), outcome.err());
    (outcome.err() + outcome.out()).lines().forEach(line -> assertTrue(page.contains(line), line));
    assertTrue(page.contains(Files.readString(Project.file("examples/opencl/differences.py"))));
  }

  @Test
  void soundLaunchesMatchAndCanBeSaved() throws IOException {
    assertEquals(
        new Outcome(0, "45\n", "lowtide: checked 5 launches: 5 match\n"),
        python(0, "--check --capture none", "tests/clients/checked.py sound"));
    assertEquals(List.of(), launchFiles("none"));

    python(0, "--target r600 --capture all", "tests/clients/checked.py sound");
    Cli checked = Cli.run("check", folder.resolve("all"), "--json").expect(0);
    assertEquals(List.of("r600", "r600", "r600", "r600", "r600"), checked.column("target"));
    // The second launch has x = 3 * i, and adds twice x to it.
    String again = Cli.run("run", folder.resolve("all/adds-2.program_test")).expect(0).out();
    assertTrue(again.contains("0 9 18 27"), again);
  }

  @Test
  void misusedBuffersAreReportedAndTheirLaunchesShowItAgain() throws IOException {
    assertReported(
        python(3, "--check --capture faulty", "tests/clients/checked.py faulty"),
        "which is read-only",
        "which is write-only",
        "work-item (16, 0, 0): the value written at offset 64",
        "of kernel runs_on_mapped is still mapped",
        "kernel writes_outside, work-item (8, 0, 0): out of bounds");
    assertEquals(
        List.of("undefined", "undefined", "undefined", "undefined"),
        Cli.run("check", launchFiles("faulty"), "--target", "si", "--json")
            .expect(3)
            .column("verdict"));
  }

  @Test
  void aWrongRuleIsNamedAndItsLaunchCanBeReducedAndExplained() throws IOException {
    Path rules = Project.file("examples/rules/WrongRemainder.java");
    Outcome outcome =
        python(
            1,
            "--check --capture wrong --rules '" + rules + "'",
            "tests/clients/checked.py remainder");
    assertReported(outcome, "kernel remainder_of_four: si: mismatch at ", " in rule ");
    Path file = launchFiles("wrong").getFirst();
    Path reduced = folder.resolve("reduced.ll");
    Cli.run("reduce", file, "--rules", rules, "-o", reduced);
    Cli.run("check", reduced, "--rules", rules).expect(1);
    Cli.run("test", reduced).expect(0);
    Cli.run("explain", file, "--rules", rules, "-o", folder.resolve("page.html")).expect(0);
  }
}
