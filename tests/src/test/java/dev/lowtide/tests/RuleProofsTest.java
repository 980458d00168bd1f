package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.lowtide.api.RuleProof;
import dev.lowtide.api.RuleProof.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The record of which rules are proved still holds, and is what the command and the manual show.
 */
class RuleProofsTest {
  private static final List<RuleProof> RECORD = RuleProof.recorded();

  /** A busy machine must not make a test run out of time. */
  private static final List<Object> PATIENT = List.of("--timeout", 120, "--json");

  @TempDir Path folder;

  private static Map<String, JsonObject> byName(Cli result) {
    return result.expect(0).json().stream()
        .collect(Collectors.toMap(rule -> rule.get("name").getAsString(), rule -> rule));
  }

  private static String status(JsonObject rule) {
    return rule.get("status").getAsString();
  }

  @Test
  void aSliceIsProvedAgain() {
    List<String> slice =
        Stream.of("demanded", "r600_shaders")
            .map(name -> "--prove=" + Project.file("tests/rules/" + name + ".ll"))
            .toList();
    Map<String, JsonObject> found = byName(Cli.run("rules", slice, PATIENT));
    List<RuleProof> claimed =
        RECORD.stream()
            .filter(proof -> proof.status() != Status.TESTED && found.containsKey(proof.rule()))
            .toList();
    assertTrue(claimed.size() > 60, claimed.size() + " rules");
    claimed.forEach(
        proof ->
            assertFalse(
                status(found.get(proof.rule())).equals("tested"),
                found.get(proof.rule())::toString));
  }

  @Test
  void theCommandShowsTheRecord() {
    Map<String, JsonObject> listed = byName(Cli.run("rules", "--json"));
    RECORD.forEach(proof -> assertTrue(listed.containsKey(proof.rule()), proof.rule()));
    assertEquals("proved", status(listed.get("add.split")));
    assertEquals("tested", status(listed.get("amdgpu.pow")));
    assertTrue(Cli.run("rules").out().contains("the high ones and the carry [proved at i64"));
  }

  @Test
  void nineInTenIntegerRulesAreProvedAndTheManualHasTheCounts() throws IOException {
    assertTrue(
        9 * count(true, Status.TESTED)
            <= count(true, Status.PROVED) + count(true, Status.ENUMERATED));
    String manual = Files.readString(Project.file("docs/proofs.md"));
    for (boolean integer : List.of(true, false)) {
      String row =
          Stream.of(Status.values())
              .map(status -> count(integer, status) + " |")
              .collect(Collectors.joining(" ", (integer ? "| Integer" : "| Float") + " | ", ""));
      assertTrue(manual.contains(row), row);
    }
  }

  private static long count(boolean integer, Status status) {
    return RECORD.stream()
        .filter(proof -> proof.isOnIntegers() == integer && proof.status() == status)
        .count();
  }

  @Test
  void aUsersWrongRuleIsNotProved() throws IOException {
    Path table = folder.resolve("found.tsv");
    List<Object> flags =
        List.of(
            "--prove",
            Project.file("tests/proofs/rare.ll"),
            "--rules",
            Project.file("tests/proofs/RareRules.java"),
            "--target=si");
    assertEquals(
        "tested",
        status(byName(Cli.run("rules", flags, "-o", table, PATIENT)).get("rare.one-value")));
    assertTrue(
        Files.readAllLines(table)
            .contains("rare.one-value\tinteger\t\t\ti32\tthe solver has a counterexample"));
    Cli.run("rules", "-o", table).expect(2);
  }

  @Test
  void aDivisionOfFewBitsIsEnumerated() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("small.ll"),
            """
            define i32 @small(i32 %x, i32 %y) {
              %dividend = lshr i32 %x, 26
              %divisor = and i32 %y, 63
              %r = udiv i32 %dividend, %divisor
              ret i32 %r
            }
            """);
    JsonObject rule =
        byName(Cli.run("rules", "--prove", file, "--target=si", "--timeout=3", "--json"))
            .get("amdgpu.divide-small");
    assertEquals("enumerated", status(rule), rule::toString);
  }
}
