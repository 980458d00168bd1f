package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.Lowtide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The manual's examples, on the package: unpacked read-only under a path with spaces, and started
 * through a link.
 */
class ManualTest {
  /** A command in an indented block, with its continuation lines. */
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^ {4}((?:\\./lowtide|lowtide|cp|grep) (?:.*\\\\\\n)*.*)");

  private static final Pattern STATUS = Pattern.compile("# exits with (\\d)");
  private static final Pattern JAVA = Pattern.compile("(?s)```java\\n(.*?)```");

  @TempDir static Path folder;
  private static Path installed;
  private static Path work;

  @BeforeAll
  static void unpack() throws IOException {
    String name = "lowtide-" + Lowtide.version();
    Path archive = Project.file("launcher/target/" + name + ".tar.gz");
    OutsideTools.require(Files.exists(archive), "the package");
    Path parent = Files.createDirectory(folder.resolve("my tools"));
    OutsideTools.output("tar", "-xzf", archive.toString(), "-C", parent.toString());
    installed = parent.resolve(name);
    try (Stream<Path> tops = Files.list(parent)) {
      assertEquals(List.of(installed), tops.toList());
    }
    OutsideTools.output("chmod", "-R", "a-w", installed.toString());
    work = Files.createDirectory(folder.resolve("my work"));
    Files.createSymbolicLink(
        work.resolve("lowtide"), work.relativize(installed.resolve("bin/lowtide")));
    Files.createSymbolicLink(work.resolve("examples"), installed.resolve("examples"));
  }

  private static OutsideTools.Outcome run(String... command) {
    var builder = new ProcessBuilder(command).directory(work.toFile());
    builder.environment().put("XDG_CACHE_HOME", folder.resolve("my cache").toString());
    builder.environment().merge("PATH", work.toString(), (old, first) -> first + ":" + old);
    return OutsideTools.run(builder, new byte[0]);
  }

  private static List<String> all(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/getting-started.md"})
  void commandsEndAsThePageSays(String page) throws IOException {
    if (!page.equals("README.md")) {
      OutsideTools.requireOpenCl();
      OutsideTools.requireProgram("llc-19");
      OutsideTools.requirePyOpenCl();
    }
    List<String> commands = all(COMMAND, Files.readString(installed.resolve(page)));
    assertTrue(commands.size() >= 5, commands.toString());
    for (String command : commands) {
      OutsideTools.Outcome outcome = run("bash", "-c", command);
      int status = all(STATUS, command).stream().mapToInt(Integer::parseInt).sum();
      assertEquals(status, outcome.status(), command + "\n" + outcome.out() + outcome.err());
      assertTrue(status != 0 || outcome.err().isEmpty(), command + "\n" + outcome.err());
    }
  }

  @Test
  void theDebuggerAnswersAsThePageSays() throws IOException {
    OutsideTools.requireOpenCl();
    String page = Files.readString(installed.resolve("docs/debugging.md"));
    List<String> transcripts = all(Pattern.compile("(?s)```console\\n\\$ (.*?)```"), page);
    assertFalse(transcripts.isEmpty());
    for (String transcript : transcripts) {
      String[] parts = transcript.split("\n", 2);
      String typed = String.join("\n", all(Pattern.compile("(?m)^\\(lowtide\\) (.*)"), parts[1]));
      OutsideTools.Outcome outcome = run("bash", "-c", "printf %s \"$0\" | " + parts[0], typed);
      assertEquals(
          parts[1].replaceAll("(?m)^\\(lowtide\\) .*\\n", ""), outcome.out(), outcome.err());
      assertEquals(
          all(STATUS, parts[0]).stream().mapToInt(Integer::parseInt).sum(), outcome.status());
    }
    String wave = all(Pattern.compile("(?m)^ {4}(printf .*)"), page).getFirst();
    assertTrue(run("bash", "-c", wave).out().contains("\nv0 = {0, 1, 2, 3,"));
    assertTrue(Files.exists(installed.resolve("lib/dap-tool.jar")));
  }

  /** Each comment in the examples is a line that they print. */
  @Test
  void embeddingNeedsOnlyLibOnEitherPath() throws IOException {
    String code =
        String.join("", all(JAVA, Files.readString(installed.resolve("docs/embedding.md"))));
    List<String> expected = all(Pattern.compile("// (.*)"), code);
    assertFalse(expected.isEmpty());
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Path source =
        Files.writeString(
            classes.resolve("Embedder.java"),
            """
        import dev.lowtide.api.*;
        import org.graalvm.polyglot.*;
        void main() throws Exception {
        """
                + code
                + "}");
    String lib = installed.resolve("lib").toString();
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-p",
                lib,
                "--add-modules",
                "dev.lowtide.language,org.graalvm.polyglot",
                source.toString()));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    for (OutsideTools.Outcome outcome :
        List.of(
            run(java, "-cp", classes + ":" + lib + "/*", "Embedder"),
            run(
                java,
                "-p",
                lib,
                "--add-modules",
                "dev.lowtide.language",
                "-cp",
                classes.toString(),
                "Embedder"))) {
      assertEquals(expected, outcome.out().lines().toList(), outcome.err());
    }
  }

  @Test
  void completesCommandsAndFlags() {
    OutsideTools.Outcome outcome =
        run(
            "bash",
            "-c",
            """
        source <(lowtide completion)
        try() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; _complete_lowtide; echo "${COMPREPLY[*]}"; }
        try lowtide expl
        try lowtide explain --work
        try lowtide run --target r
        try lowtide run --jit a
        try lowtide compile --phase bu
        """);
    assertEquals("explain\n--work-item\nr600\nauto\nbuild\n", outcome.out(), outcome.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"explain", "compile --emit obj"})
  void aTerminalGetsNoPageOrObject(String command) {
    OutsideTools.requireProgram("script");
    OutsideTools.Outcome outcome =
        run("script", "-qec", "lowtide " + command + " examples/saxpy.ll", "/dev/null");
    assertEquals(2, outcome.status(), outcome.err());
    assertTrue(outcome.out().contains("name a file with -o"), outcome.out());
  }

  @Test
  void helpHasAnExampleOfEachCommand() throws IOException {
    List<String> commands =
        all(
            Pattern.compile("(?m)^\\| `([a-z]+)[ `].*[.] \\|$"),
            Files.readString(installed.resolve("docs/commands.md")).split("## Inputs", -1)[0]);
    assertTrue(commands.size() > 10, commands.toString());
    String help = Cli.run("--help").expect(0).out();
    for (String command : commands) {
      assertTrue(help.substring(help.indexOf("Examples:")).contains("lowtide " + command), command);
      assertTrue(
          Cli.run(command, "--help")
              .expect(0)
              .out()
              .matches("(?s).*Example:.*lowtide " + command + ".*"),
          command);
    }
  }
}
