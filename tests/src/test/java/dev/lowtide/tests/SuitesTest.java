package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

/** {@code test} and {@code check} as parts of other people's test suites. */
class SuitesTest {
  private static final Path BUGS = Project.file("examples/llvm-bugs");
  private static final String LIT = "/usr/lib/llvm-19/build/utils/lit/lit.py";
  private static final String LOWTIDE = Project.file("launcher/src/main/bin/lowtide").toString();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"llc-22, 0, PASS", "llc-19, 1, amdgpu-codegenprepare"})
  void aRunLineWorksUnderLit(String llc, int status, String words) {
    OutsideTools.require(Files.exists(Path.of(LIT)), "lit (in llvm-19-tools)");
    OutsideTools.requireProgram(llc);
    var lit =
        new ProcessBuilder(
            "python3",
            LIT,
            "-v",
            Project.file("examples/lit").toString(),
            "-Dlowtide=" + LOWTIDE,
            "-Dllc=" + llc,
            "-Doutput=" + folder);
    OutsideTools.Outcome outcome = withJars(lit);
    assertEquals(status, outcome.status(), outcome.toString());
    assertTrue(outcome.out().contains(words), outcome.out());
  }

  @Test
  void shardsUnderParallelDoEachFileOnce() throws Exception {
    OutsideTools.requireProgram("parallel");
    var parallel =
        new ProcessBuilder(
            "parallel",
            "-q",
            LOWTIDE,
            "test",
            BUGS.toString(),
            "--json",
            "--shard",
            "{}/3",
            "--junit",
            folder + "/{}.xml",
            ":::",
            "1",
            "2",
            "3");
    OutsideTools.Outcome outcome = withJars(parallel);
    assertEquals(0, outcome.status(), outcome.err());
    List<String> whole = Cli.run("test", BUGS, "--json").out().lines().sorted().toList();
    assertEquals(whole, outcome.out().lines().sorted().toList());
    int cases = 0;
    for (int shard = 1; shard <= 3; shard++) {
      cases += Integer.parseInt(query(folder.resolve(shard + ".xml"), "count(//testcase)"));
    }
    assertEquals(whole.size(), cases);
  }

  @Test
  void anEmptyShardPasses() throws Exception {
    Path report = folder.resolve("report.xml");
    Cli result =
        Cli.run("check", Project.file("examples/saxpy.ll"), "--shard=1/2", "--junit", report)
            .expect(0);
    assertEquals("", result.out());
    assertEquals("0", query(report, "/testsuites/@tests"));
  }

  @Test
  void theXmlHasEveryVerdictAndRefusal() throws Exception {
    Files.writeString(
        folder.resolve("a<&\u0001.ll"),
        """
        define i32 @sound(i32 %x) {
          ret i32 %x
        }
        define i32 @faulty(i32 %x) {
          %q = udiv i32 %x, 0
          ret i32 %q
        }
        define void @empty() {
          ret void
        }
        define fp128 @refused(fp128 %x) {
          ret fp128 %x
        }
        """);
    Files.writeString(folder.resolve("b.ll"), "nonsense");
    Path report = folder.resolve("report.xml");
    Cli.run("check", folder, "--target=si", "--launches=2", "--junit", report).expect(2);
    assertEquals("5 1 3", query(report, "concat(/*/@tests, ' ', /*/@failures, ' ', /*/@errors)"));
    assertEquals("1", query(report, "count(//testcase[@name='sound on si'][not(*)])"));
    assertEquals("undefined", query(report, "//testcase[@name='faulty on si']/failure/@type"));
    assertEquals("inconclusive", query(report, "//testcase[@name='empty on si']/error/@type"));
    assertEquals("refused", query(report, "//testcase[@name='refused on si']/error/@type"));
    assertTrue(query(report, "//testsuite[2]//error").contains("b.ll:1:1: error"));
  }

  private static OutsideTools.Outcome withJars(ProcessBuilder command) {
    Path lib = Project.file("launcher/target/lib");
    OutsideTools.require(
        Files.exists(lib.resolve("lowtide-launcher.jar")), "the packaged launcher");
    command.environment().put("LOWTIDE_LIB", lib.toString());
    return OutsideTools.run(command, new byte[0]);
  }

  private static String query(Path report, String path) throws Exception {
    Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile());
    return XPathFactory.newInstance().newXPath().evaluate(path, xml);
  }
}
