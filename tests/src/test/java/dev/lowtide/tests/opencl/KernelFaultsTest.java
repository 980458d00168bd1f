package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Executor;
import dev.lowtide.api.KernelFaultException;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Configuration;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The faults of OpenCL C kernels are found, at the lines that their comments mark. */
class KernelFaultsTest {
  private static final Path FILE = Project.file("tests/opencl/faults.cl");
  private static final String FAULT = "// fault";

  @BeforeAll
  static void requireTools() {
    OutsideTools.requireOpenCl();
  }

  @TestFactory
  Stream<DynamicTest> kernels() throws IOException {
    List<String> lines = Files.readAllLines(FILE);
    List<DynamicTest> tests = new ArrayList<>();
    for (Target target : Target.values()) {
      Program program = new Configuration(target, Executor.IR, "lowtide").load(FILE);
      IntStream.range(0, lines.size())
          .filter(index -> lines.get(index).startsWith("KERNEL("))
          .mapToObj(
              index ->
                  DynamicTest.dynamicTest(
                      lines.get(index) + " " + target.id(), () -> judge(program, lines, index)))
          .forEach(tests::add);
    }
    return tests.stream();
  }

  private static void judge(Program program, List<String> lines, int first) {
    String name = lines.get(first).replaceAll("KERNEL\\(|\\).*", "");
    KernelLaunch launch =
        program
            .newLaunch()
            .kernel(name)
            .global("16")
            .local("8")
            .argument("buffer int[64] repeat 0")
            .argument("buffer int[64] repeat 0")
            .build();
    CheckResult result = program.check(launch, program.target());
    String report = name + ": " + result.detail() + ".";
    int end = first + lines.subList(first, lines.size()).indexOf("}");
    if (lines.subList(first, end).stream().noneMatch(line -> line.contains(FAULT))) {
      program.run(launch);
      // What a lock protects may rightly be left in another state by the compiled code.
      assertTrue(
          result.verdict() == CheckResult.Verdict.MATCH || report.contains("order of atomic"),
          report);
      return;
    }
    assertEquals(CheckResult.Verdict.UNDEFINED, result.verdict(), report);
    assertThrows(KernelFaultException.class, () -> program.run(launch), report);
    for (int index = first; index < end; index++) {
      String line = lines.get(index);
      String place = FILE + ":" + (index + 1) + ":";
      if (line.contains(FAULT)) {
        assertTrue(result.detail().startsWith(place), report);
        assertTrue(report.contains(line.substring(line.indexOf(FAULT + ": ") + 10)), report);
      }
      assertTrue(!line.endsWith("// and") || report.contains(place), report);
    }
  }

  @TestFactory
  Stream<DynamicTest> launchFiles() {
    return Program.find(Project.file("tests/opencl/faulty")).stream()
        .map(file -> DynamicTest.dynamicTest(file.toString(), () -> isAtFault(file)));
  }

  private static void isAtFault(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    long line = 1 + lines.stream().takeWhile(text -> !text.endsWith(FAULT)).count();
    Cli result = Cli.run("check", file, "--json").expect(3);
    assertEquals(List.of("undefined", "undefined"), result.column("verdict"));
    result
        .column("detail")
        .forEach(text -> assertTrue(text.startsWith(file + ":" + line + ":"), text));
  }

  @Test
  void aLoneWorkItemNeedsNoBarrierBeforeACopy(@TempDir Path folder) throws IOException {
    String source =
        """
        kernel void k(global int *out) {
          local int block[2];
          block[0] = block[1] = 4;
          event_t e = async_work_group_copy(out, block, 2, 0);
          LATE;
          wait_group_events(1, &e);
        }
        """;
    Path file = Files.writeString(folder.resolve("k.cl"), source);
    List<String> launch = List.of("--global=1", "--arg=buffer int[2] 0 0");
    Cli.run("check", file, launch, "-DLATE=").expect(0);
    Cli.run("check", file, launch, "-DLATE=block[1]=5").expect(3);
  }

  @Test
  void aPlainFunctionIsHeldToItsSourceToo(@TempDir Path folder) throws IOException {
    String source = "int f(int x) {\n  int sum;\n  return sum + x;\n}\n";
    Path file = Files.writeString(folder.resolve("f.cl"), source);
    String report = Cli.run("check", file).expect(3).out();
    assertTrue(report.contains(file + ":3:10 from the private variable sum"), report);
    assertFalse(report.contains("<"), report);
  }

  @Test
  void aRecursionThatTheOptimizerRemovesStillRuns(@TempDir Path folder) throws IOException {
    String source =
        """
        static uint gcd(uint x, uint y) { return y == 0 ? x : gcd(y, x % y); }
        kernel void k(global uint *p) { p[0] = gcd(p[0], p[1]); }
        """;
    Path file = Files.writeString(folder.resolve("k.cl"), source);
    List<String> launch = List.of("--global=1", "--arg=buffer uint[2] 12 18");
    String caveat = "faults were looked for only in the optimized IR";
    assertTrue(Cli.run("check", file, launch).expect(0).out().contains(caveat));
    assertTrue(Cli.run("run", file, launch, "--on=ir").expect(0).err().contains(caveat));
  }

  @Test
  void aFaultThatOnlyTheSourceShowsIsReduced(@TempDir Path folder) throws IOException {
    String source =
        """
      kernel void k(global int *out, global int *other) {
        int sum;
        other[get_global_id(0)] = 3;
        for (int i = 0; i < COUNT; i++) {
          other[get_global_id(0)] += i;
        }
        out[get_global_id(0)] = sum + COUNT;
      }
      """;
    Path file = Files.writeString(folder.resolve("k.cl"), source);
    Path small = folder.resolve("small.cl");
    Cli.run("reduce", file, "-DCOUNT=4", "--target=si", "-o", small).expect(0);
    String text = Files.readString(small);
    assertFalse(text.contains("other["), text);
    assertTrue(text.contains("global_size: 1 1 1"), text);
    assertTrue(Cli.run("check", small).expect(3).out().contains("the private variable sum"));
  }
}
