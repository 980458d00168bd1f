package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the manual shows of a kernel's graphs, instructions and bytes is what Lowtide makes. */
class ManualListingsTest {
  private static final Path SCALE = Project.file("examples/scale.ll");

  private static String page(String name) throws IOException {
    return Files.readString(Project.file("docs/" + name + ".md"));
  }

  private static List<MatchResult> all(String pattern, String text) {
    List<MatchResult> found = Pattern.compile(pattern).matcher(text).results().toList();
    assertFalse(found.isEmpty(), pattern);
    return found;
  }

  @ParameterizedTest
  @ValueSource(strings = {"one-kernel", "reference", "shaders", "differential-testing"})
  void commandsPrintWhatIsShown(String name) throws IOException {
    String text = page(name).replace("\\\n", "");
    if (text.contains(".cl ")) {
      OutsideTools.requireOpenCl();
    }
    for (MatchResult listing : all("(?s)```console\\n\\$ lowtide (.*?)\\n(.*?)```", text)) {
      Cli result =
          Cli.run(
              all("'([^']*)'|\\S+", listing.group(1)).stream()
                  .map(word -> word.group(word.group(1) == null ? 0 : 1))
                  .map(word -> word.matches(".*\\.(ll|cl|java)") ? Project.file(word) : word)
                  .toList());
      assertLinesMatch(
          listing
              .group(2)
              .lines()
              .map(line -> line.strip().equals("…") ? ">> >>" : line.stripTrailing()),
          (result.out() + result.err())
              .replace(Project.file("") + "/", "")
              .stripTrailing()
              .lines()
              .map(String::stripTrailing),
          listing.group(1));
    }
  }

  @Test
  void theIrIsTheExamples() throws IOException {
    String shown = all("(?s)```llvm\\n(.*?)```", page("one-kernel")).getFirst().group(1);
    assertTrue(Files.readString(SCALE).contains(shown));
  }

  @Test
  void theRulesThatAreNamedFire() throws IOException {
    String pages =
        Cli.run("explain", SCALE).expect(0).out()
            + Cli.run("explain", SCALE, "--target", "r600").expect(0).out();
    for (MatchResult rule : all("(?m)^\\| `(\\w+\\.[\\w-]+)` \\|", page("one-kernel"))) {
      assertTrue(pages.contains("\"name\":\"" + rule.group(1) + "\""), rule.group(1));
    }
  }

  @Test
  void theInstructionsAndTheirDwordsAreTheObjects() throws IOException {
    List<MatchResult> rows = all("(?m)^\\| `(.*?)` \\| `([0-9a-f ]{8,})` \\|", page("one-kernel"));
    assertEquals(
        rows.stream().map(row -> row.group(1)).toList(),
        Cli.run("compile", SCALE)
            .out()
            .lines()
            .map(String::strip)
            .filter(line -> line.matches("(s|v|buffer)_.*"))
            .toList());
    String bytes =
        rows.stream()
            .flatMap(row -> Stream.of(row.group(2).split(" ")))
            .map(ManualListingsTest::littleEndian)
            .collect(Collectors.joining());
    assertTrue(object(Target.SI).contains(bytes), bytes);
  }

  @Test
  void theFieldsAddUpToTheirWords() throws IOException {
    String objects = object(Target.SI) + object(Target.R600);
    for (MatchResult table :
        all("The fields of `(\\w+)`.*\\n\\n((?:\\|.*\\n)+)", page("one-kernel"))) {
      BigInteger word = BigInteger.ZERO;
      for (MatchResult field : all("(?m)^\\| (?:\\d+ to )?(\\d+) \\| (\\d+) ", table.group(2))) {
        word = word.or(new BigInteger(field.group(2)).shiftLeft(Integer.parseInt(field.group(1))));
      }
      assertEquals(table.group(1), word.toString(16));
      assertTrue(objects.contains(littleEndian(table.group(1))), table.group(1));
    }
  }

  private static String object(Target target) {
    return HexFormat.of()
        .formatHex(Program.load(SCALE, Options.defaults().withTarget(target)).object());
  }

  private static String littleEndian(String word) {
    return String.join("", all("..", word).reversed().stream().map(MatchResult::group).toList());
  }
}
