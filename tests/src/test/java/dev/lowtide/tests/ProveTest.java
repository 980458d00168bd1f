package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProveTest {
  private static final Path RARE = Project.file("tests/proofs/rare.ll");
  private static final Path RARE_RULES = Project.file("tests/proofs/RareRules.java");

  /** A busy machine must not make a test run out of time. */
  private static final List<Object> PATIENT = List.of("--timeout", 120, "--launches", 1, "--json");

  @TempDir Path folder;

  @Test
  void everyWrongRuleOnIntegersIsRefutedAndNamed() {
    Path rules = Project.file("tests/wrong-rules/WrongRules.java");
    Path kernels = Project.file("tests/proofs/wrong.ll");
    assertRefuted(
        11, "wrong.", Cli.run("prove", kernels, "--rules", rules, "--target=si", PATIENT));
  }

  @Test
  void wrongRulesOnFloatsAreRefutedAndNamed() {
    Path rules = Project.file("tests/wrong-rules/WrongRules.java");
    Path kernels = Project.file("tests/proofs/wrong_floats.ll");
    assertRefuted(3, "wrong.", Cli.run("prove", kernels, "--rules", rules, "--target=si", PATIENT));
  }

  @Test
  void aCounterexampleTakesTheBranchesThatLeadToIt() {
    Path guarded = Project.file("tests/proofs/guarded.ll");
    assertRefuted(2, "rare.", Cli.run("prove", guarded, "--rules", RARE_RULES, PATIENT));
  }

  @Test
  void aRuleThatIsWrongForOneValueOrOneRelationIsRefuted() {
    Cli proof = Cli.run("prove", RARE, "--rules", RARE_RULES, PATIENT);
    assertRefuted(4, "rare.", proof);
    assertTrue(proof.column("detail").getFirst().contains("0x5eedc0de"), proof.out());
  }

  @Test
  void aRuleIsRefutedInALoopOfAnyLength() {
    Cli proof =
        Cli.run("prove", Project.file("tests/proofs/looping.ll"), "--rules", RARE_RULES, PATIENT);
    assertEquals(List.of("rare.one-value", "rare.one-value"), proof.expect(1).column("rule"));
  }

  private static void assertRefuted(int count, String prefix, Cli proof) {
    assertEquals(count, proof.expect(1).json().size());
    for (JsonObject line : proof.json()) {
      String rule = prefix + line.get("name").getAsString();
      assertEquals("mismatch", line.get("verdict").getAsString(), rule);
      assertEquals(rule, line.get("rule").getAsString());
      assertTrue(
          line.get("detail").getAsString().matches("(?s).*counterexample to step \\d+, " + rule),
          line.toString());
    }
  }

  @Test
  void checkMissesWhatItFindsInTheSavedCounterexample() {
    List<Object> flags = List.of("--rules", RARE_RULES, "--target=si", "--json");
    Cli.run("check", RARE, "--kernel=one-value", flags).expect(0);
    Cli.run("prove", RARE, "--kernel=one-value", "--timeout=120", "-o", folder, flags).expect(1);
    Cli check = Cli.run("check", folder.resolve("one_value-si.ll"), flags).expect(1);
    assertEquals(List.of("rare.one-value"), check.column("rule"));
  }

  @Test
  void aRightRuleIsNotRefuted() {
    JsonObject line =
        Cli.run(
                "prove",
                Project.file("examples/rules/remainder.ll"),
                List.of("--rules", Project.file("examples/rules/RightRemainder.java")),
                List.of("--target=si", "--timeout=2", "--launches=10", "--json"))
            .json()
            .getFirst();
    assertTrue(line.get("verdict").getAsString().matches("proved|inconclusive"), line.toString());
    assertTrue(line.get("rule").isJsonNull());
    assertEquals(
        0,
        line.getAsJsonArray("rules_not_fired").asList().stream()
            .filter(rule -> rule.getAsString().equals("example.remainder"))
            .count());
  }

  /** Its steps rest on known bits, sign bits, demanded bits and junk. */
  @Test
  void allButTheStepsOnMemoryAreProved() {
    Cli proof = Cli.run("prove", Project.file("tests/proofs/right.ll"), PATIENT).expect(0);
    for (JsonObject line : proof.json()) {
      int proved = line.get("steps_proved").getAsInt();
      String detail = line.get("detail").getAsString();
      assertTrue(proved > 0, detail);
      assertEquals(
          List.of("proved %d of %s steps".formatted(proved, line.get("steps"))),
          detail
              .lines()
              .skip(1)
              .filter(text -> !text.contains("memory and control flow"))
              .toList());
      assertFalse(detail.contains("demanded."), detail);
    }
  }

  @Test
  void noTimeIsRefused() {
    assertTrue(Cli.run("prove", RARE, "--timeout=0").expect(2).err().contains("at least 1"));
  }
}
