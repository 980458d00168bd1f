package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Configuration;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What kernels print. The scalar formats are expected as the C library prints them. */
class PrintfTest {
  private static final String EVERY_WAY = "dev.lowtide.tests.Configuration#all";
  private static final Path FILE = Project.file("tests/opencl/printf.cl");
  private static final List<String> SCALARS =
      List.of("--kernel=scalars", "--global=3", "--local=1", "--arg=buffer float[3] 0.125 -1 99");
  private static final String SCALARS_TEXT =
      """
      0 is even:  0.12|0     |a
      1 is odd: -1.00|ff    |b
      2 is even: 99.00|1fe   |c
      """;

  @BeforeAll
  static void requireTools() {
    OutsideTools.requireOpenCl();
    OutsideTools.requireProgram("llc-19");
  }

  private static Cli run(Configuration way, Object... flags) {
    return Cli.run(
        "run",
        FILE,
        "--target=" + way.target().id(),
        "--on=" + way.executor().name().toLowerCase(Locale.ROOT),
        "--compiler=" + way.compiler(),
        List.of(flags));
  }

  private static void assertPrints(String text, Cli result) {
    assertTrue(result.out().startsWith(text), result.out());
  }

  @Test
  void fastMathChangesNothing(@TempDir Path folder) throws IOException {
    String text =
        """
        /*!
        [config]
        build_options: -cl-fast-relaxed-math
        !*/
        kernel void k(float f) { printf("%.1f %.1v2hlf\\n", f, (float2)(f, 2)); }
        """;
    Path file = Files.writeString(folder.resolve("k.cl"), text);
    assertPrints("1.5 1.5,2.0\n", Cli.run("run", file, "--arg", "float 1.5").expect(0));
  }

  @ParameterizedTest
  @MethodSource(EVERY_WAY)
  void workItemsPrintInOrder(Configuration way) {
    assertPrints(SCALARS_TEXT, run(way, SCALARS.toArray()).expect(0));
  }

  @ParameterizedTest
  @MethodSource(EVERY_WAY)
  void vectors(Configuration way) {
    assertPrints(
        "1.00,2.50,0.12,-7.00 0xfa,0x7 -1,1099511627776,7 65535,7\n",
        run(way, "--kernel=vectors", "--arg=int 7").expect(0));
  }

  @ParameterizedTest
  @MethodSource(EVERY_WAY)
  void formats(Configuration way) {
    assertPrints(
        """
        2.500000e+00 2.5 2.5e+06 2.38419E-06 0x1.4p+1 2 2. -002.500       abcd|%
        4294967285 13 0XB +11  11 -0011 0011 76 18446744073709551605
        inf -INF
        """,
        run(way, "--kernel=formats", "--arg=float 2.5", "--arg=int 11").expect(0));
  }

  @ParameterizedTest
  @MethodSource(EVERY_WAY)
  void aLongOutputIsWholeAndTheKernelTakesEffectOnce(Configuration way) {
    Cli result = run(way, "--kernel=many", "--arg=buffer int[1] 5", "--arg=int 300").expect(0);
    assertEquals(
        IntStream.range(0, 300).mapToObj(i -> "line " + i).toList(),
        result.out().lines().filter(line -> line.startsWith("line ")).toList());
    assertTrue(result.out().contains(" 305"), result.out());
  }

  @ParameterizedTest
  @MethodSource("dev.lowtide.tests.Configuration#ours")
  void whatCameBeforeAFaultIsShown(Configuration way) {
    assertPrints(
        "writing at 100\n",
        run(way, "--kernel=faults", "--arg=buffer int[1] 0", "--arg=int 100").expect(3));
  }

  @Test
  void checkPrintsOnce() {
    Cli result = Cli.run("check", FILE, SCALARS).expect(0);
    assertPrints(SCALARS_TEXT, result);
    assertEquals(1, result.out().lines().filter(line -> line.contains("is odd")).count());
  }

  @Test
  void generatedLaunchesPrintForAKernelAndForAPlainFunction() {
    for (String function : List.of("vectors", "report")) {
      Cli result = Cli.run("check", FILE, "--kernel", function, "--launches=3", "--json");
      assertEquals(List.of("match", "match"), result.column("verdict"), result.out());
      assertTrue(
          result.err().contains(function.equals("report") ? " is " : "1.00,2.50,0.12,"),
          result.err());
    }
  }

  @Test
  void aPolyglotContextGetsTheText() throws IOException {
    var out = new ByteArrayOutputStream();
    try (Context context =
        Context.newBuilder("lowtide")
            .allowAllAccess(true)
            .option("engine.WarnInterpreterOnly", "false")
            .out(out)
            .build()) {
      Value module = context.eval(Source.newBuilder("lowtide", FILE.toFile()).build());
      int[] total = {5};
      module.getMember("many").execute(1).execute(total, 200);
      assertEquals(205, total[0]);
    }
    assertEquals(
        IntStream.range(0, 200).mapToObj(i -> "line " + i).toList(),
        out.toString(StandardCharsets.UTF_8).lines().toList());
  }

  @Test
  void jsonKeepsStandardOutputToItself() {
    Cli result = Cli.run("check", FILE, SCALARS, "--json").expect(0);
    assertEquals(List.of("match", "match"), result.column("verdict"));
    assertEquals(SCALARS_TEXT, result.err());
  }
}
