package dev.lowtide.check;

import dev.lowtide.launch.Launch;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a check found. All else is empty for a match.
 *
 * @param stage the first that went wrong
 * @param rule the first wrong rewrite, or empty
 * @param launch the launch that shows a mismatch
 * @param culprit how to see the wrong rewrite again
 */
public record Finding(
    Verdict verdict,
    String stage,
    String rule,
    String detail,
    @Nullable Launch launch,
    @Nullable Culprit culprit) {
  /**
   * A wrong rewrite.
   *
   * @param step its number
   * @param seed of the junk with which it goes wrong
   * @param witness a work-item in which it changes a value, if one is known
   */
  public record Culprit(int step, long seed, @Nullable ItemId witness) {}

  public static final Finding MATCH = new Finding(Verdict.MATCH, "", "");

  /** The stage of the reference interpreter. */
  public static final String REFERENCE = "ir";

  /** The stage of all that follows the DAG. */
  public static final String MACHINE_CODE = "machine-code";

  /** The outcomes of a check, from the best to the worst. */
  public enum Verdict {
    MATCH,
    INCONCLUSIVE,
    UNDEFINED,
    COMPILER_FAILED,
    MISMATCH;

    /** As reports spell it. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Finding(
      Verdict verdict, String stage, String rule, String detail, @Nullable Launch launch) {
    this(verdict, stage, rule, detail, launch, null);
  }

  public Finding(Verdict verdict, String stage, String detail) {
    this(verdict, stage, "", detail, null);
  }

  /** For a launch that cannot be run at all. */
  public static Finding undecided(String reason) {
    return new Finding(Verdict.INCONCLUSIVE, "", reason);
  }

  public boolean isMismatch() {
    return verdict == Verdict.MISMATCH;
  }

  /** The worse of the two, or else this one. */
  Finding or(Finding other) {
    return other.verdict.compareTo(verdict) > 0 ? other : this;
  }

  Finding withDetail(String text) {
    return new Finding(verdict, stage, rule, text, launch, culprit);
  }

  Finding withLine(String line) {
    return withDetail(detail + "\n" + line);
  }
}
