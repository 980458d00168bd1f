package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The tests of rules, and the page about them, keep up with {@code lowtide rules}. */
class RuleListsTest {
  private static final Pattern RULE_NAME = Pattern.compile("`([a-z][a-z0-9-]*\\.[a-z0-9-]+)`");

  private final Set<String> rules =
      new TreeSet<>(Cli.run("rules", "--json").expect(0).column("name"));

  /** The tests that read these comments check that the rules do fire. */
  @Test
  void everyRuleHasATestThatFiresIt() throws IOException {
    Set<String> untested = new TreeSet<>(rules);
    RuleCase.all().forEach(test -> test.fires().forEach(untested::remove));
    assertEquals(Set.of(), untested, "rules that no `; fires:` comment names");
  }

  @Test
  void thePageOfLoweringsNamesEveryRuleAndNoOther() throws IOException {
    Set<String> named =
        RULE_NAME
            .matcher(Files.readString(Project.file("docs/lowerings.md")))
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.toCollection(TreeSet::new));
    assertEquals(
        List.of(),
        rules.stream().filter(rule -> !named.contains(rule)).toList(),
        "missing from the page");
    assertEquals(
        List.of(), named.stream().filter(rule -> !rules.contains(rule)).toList(), "no such rules");
  }
}
