package dev.lowtide.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lowtide.check.prove.RuleSurvey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * How far the rewrites that a rule made in some functions are proved. Each type at which it fired,
 * such as {@code i32} or {@code v4i8}, is in one of the three lists.
 *
 * @param rule its name
 * @param isOnIntegers whether it fired on a node without floats
 * @param proved the types at which the solver proved every step
 * @param enumerated those at which some steps were proved by trying every case instead
 * @param notProved those at which some step stayed open
 * @param gaps why such steps did
 */
public record RuleProof(
    String rule,
    boolean isOnIntegers,
    List<String> proved,
    List<String> enumerated,
    List<String> notProved,
    List<String> gaps) {
  /** The weakest of what holds at a rule's types. */
  public enum Status {
    /** The solver proved every step. */
    PROVED,
    /** Every step is proved, but some by trying every case. */
    ENUMERATED,
    /** Some step is not proved, or the rule never fired. */
    TESTED
  }

  private static final String RECORD = "rule-proofs.tsv";

  /** Returns the weakest of what holds at its types. */
  public Status status() {
    if (!notProved.isEmpty() || (proved.isEmpty() && enumerated.isEmpty())) {
      return Status.TESTED;
    }
    return enumerated.isEmpty() ? Status.PROVED : Status.ENUMERATED;
  }

  /** Returns what was proved of the compiler's own rules through their tests, by name. */
  public static List<RuleProof> recorded() {
    try (InputStream file = requireNonNull(RuleProof.class.getResourceAsStream(RECORD))) {
      return new String(file.readAllBytes(), UTF_8).lines().skip(1).map(RuleProof::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Proves every rewrite of the programs' functions on each of their targets, and sums them up by
   * rule.
   *
   * @param timeout how long the solver may take for one question about a step
   * @param listener hears of each rule that fired, with the longest time that one of its steps took
   */
  public static void survey(
      List<Program> programs, Duration timeout, BiConsumer<RuleProof, Duration> listener) {
    try (var survey = new RuleSurvey()) {
      programs.forEach(program -> program.addTo(survey, timeout));
      for (RuleSurvey.Standing found : survey.standings()) {
        listener.accept(
            new RuleProof(
                found.rule(),
                found.isOnIntegers(),
                found.proved(),
                found.enumerated(),
                found.open(),
                found.gaps()),
            found.slowest());
      }
    }
  }

  /** Returns the text of the file that {@link #recorded} reads. */
  public static String table(List<RuleProof> proofs) {
    var text = new StringBuilder("rule\tkind\tproved\tenumerated\tnot proved\tgaps\n");
    for (RuleProof proof : proofs) {
      text.append(
              String.join(
                      "\t",
                      proof.rule,
                      proof.isOnIntegers ? "integer" : "float",
                      String.join(" ", proof.proved),
                      String.join(" ", proof.enumerated),
                      String.join(" ", proof.notProved),
                      String.join("; ", proof.gaps))
                  .stripTrailing())
          .append('\n');
    }
    return text.toString();
  }

  private static RuleProof parse(String line) {
    String[] cells = (line + "\t".repeat(4)).split("\t", -1);
    return new RuleProof(
        cells[0],
        cells[1].equals("integer"),
        words(cells[2], " "),
        words(cells[3], " "),
        words(cells[4], " "),
        words(cells[5], "; "));
  }

  private static List<String> words(String cell, String separator) {
    return Stream.of(cell.split(separator, -1)).filter(word -> !word.isEmpty()).toList();
  }
}
