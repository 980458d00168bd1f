package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.rules.Term;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --rules}, and the blame and reduction that a wrong rule gets. */
class UserRulesTest {
  private static final Path REMAINDER = Project.file("examples/rules/remainder.ll");
  private static final Path RIGHT = Project.file("examples/rules/RightRemainder.java");
  private static final Path WRONG = Project.file("examples/rules/WrongRemainder.java");
  private static final List<String> SEVEN_BY_TWO =
      List.of("--arg", "buffer int[1] 0", "--arg", "int 7", "--arg", "int 2", "--target", "si");

  @TempDir Path folder;

  @Test
  void aRightRuleMatches() {
    assertEquals(
        List.of("match", "match"),
        Cli.run("check", REMAINDER, "--rules", RIGHT, "--json").expect(0).column("verdict"));
  }

  @Test
  void aWrongRuleIsNamedWithItsInputsAndBothValues() {
    Cli result = Cli.run("check", REMAINDER, "--rules", WRONG, "--json", SEVEN_BY_TWO).expect(1);
    assertEquals(List.of("example.wrong-remainder"), result.column("rule"));
    assertEquals(List.of("legalize"), result.column("stage"));
    String detail = result.column("detail").getFirst();
    // 7 - 7 % 2 * 2 = 5
    assertTrue(
        detail.matches(
            "(?s).*before: [^\n]*signed-remainder.*= 7 .*= 2 .*1 \\(0x1\\) before, 5 \\(0x5\\) after.*"),
        detail);
  }

  @Test
  void aReducedFileReplays() {
    Path small = folder.resolve("small.ll");
    Cli.run("reduce", REMAINDER, "--rules", WRONG, "-o", small).expect(0);
    Cli.run("test", small, "--rules", WRONG).expect(1);
    Cli.run("test", small, "--on", "ir").expect(0);
    assertTrue(Cli.run("reduce", small).expect(2).err().contains("nothing to reduce"));
  }

  @Test
  void aRuleThatNeedsLuckIsSaidTo() throws IOException {
    // 1/7 rounds up, and its lower neighbour times 7 is below 1.
    Path rules =
        rule(
            """
            @Lowering(name = "lucky", on = Op.SREM, identity = "") static Term f(Term t) {
              Term x = t.operand(0), y = t.operand(1);
              Term q = x.convert(Op.SITOFP, 32).apply(Op.FMUL, y.convert(Op.SITOFP, 32).apply(Op.RCP));
              return x.apply(Op.SUB, q.convert(Op.FPTOSI, 32).apply(Op.MUL, y));
            }""");
    Cli result =
        Cli.run(
                "check",
                REMAINDER,
                "--rules",
                rules,
                "--json",
                "--arg",
                "buffer int[1] 0",
                "--arg",
                "int 7",
                "--arg",
                "int 7")
            .expect(1);
    assertEquals(List.of("lucky", "lucky"), result.column("rule"));
    assertTrue(
        result.column("detail").getFirst().contains("needs hardware latitude: an approximate"),
        result.out());
  }

  @Test
  void rulesThatLoopAreNamed() throws IOException {
    Path rules =
        rule(
            """
            @Combine(name = "there", on = Op.SREM, identity = "") static Term f(Term t) { return t.operand(0).apply(Op.SUB, t.operand(1)); }
            @Combine(name = "back", on = Op.SUB, identity = "") static Term g(Term t) { return t.operand(0).apply(Op.SREM, t.operand(1)); }""");
    assertTrue(
        Cli.run("compile", REMAINDER, "--rules", rules)
            .expect(2)
            .err()
            .contains("for ever: back, there"));
    Cli result = Cli.run("check", REMAINDER, "--rules", rules, "--json", SEVEN_BY_TWO).expect(4);
    assertEquals(List.of("compiler-failed"), result.column("verdict"));
    assertEquals(List.of("combine"), result.column("stage"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "return missing;|:3:|cannot find symbol",
        "return t.operand(2);|:3:|SREM has no operand 2",
        "return t.apply(Op.ADD, 0);|:3:|would loop",
        "return t.operand(0).apply(Op.FADD, 1);|:3:|FADD does not take",
        "return t.operand(0).apply(Op.EQ, 1);|:1:|its result has type i1",
        "throw new IllegalStateException(\"oops\");|:3:|oops"
      })
  void aBrokenRuleIsBadInput(String body, String line, String cause) throws IOException {
    Path rules =
        rule(
            "@Combine(name = \"broken\", on = Op.SREM, identity = \"\") static Term f(Term t) { "
                + body
                + " }");
    String error = Cli.run("compile", REMAINDER, "--rules", rules).expect(2).err();
    assertTrue(error.startsWith(rules + line) && error.contains(cause), error);
  }

  @Test
  void aJarsRuleReplacesTheOneOfItsName() throws IOException {
    Path source =
        rule(
            "@Combine(name = \"add.zero\", on = Op.ADD, identity = \"mine\") static Term f(Term t) { return null; }");
    Path classes = folder.resolve("classes");
    Path jar = folder.resolve("rules.jar");
    String api =
        Path.of(
                java.net.URI.create(
                    Term.class.getProtectionDomain().getCodeSource().getLocation().toString()))
            .toString();
    assertEquals(
        0, jdkTool("javac", "-proc:none", "-cp", api, "-d", classes.toString(), source.toString()));
    assertEquals(0, jdkTool("jar", "cf", jar.toString(), "-C", classes.toString(), "."));
    Cli own = Cli.run("rules", "--json").expect(0);
    Cli changed = Cli.run("rules", "--json", "--rules", jar).expect(0);
    assertEquals(own.column("name"), changed.column("name"));
    assertEquals("mine", changed.column("identity").get(own.column("name").indexOf("add.zero")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Empty.java", "empty.jar", "empty.txt"})
  void aFileWithoutRulesIsBadInput(String name) throws IOException {
    Path file = Files.writeString(folder.resolve(name), "");
    assertTrue(
        Cli.run("rules", "--rules", file).expect(2).err().startsWith(file + ":1:1: error: "));
  }

  private static int jdkTool(String name, String... arguments) {
    return java.util.spi.ToolProvider.findFirst(name)
        .orElseThrow()
        .run(System.out, System.err, arguments);
  }

  private Path rule(String members) throws IOException {
    return Files.writeString(
        folder.resolve("Mine.java"),
        "import dev.lowtide.rules.*;\nclass Mine {\n" + members + "\n}\n");
  }
}
