package dev.lowtide.check;

/** What a check found, and at which stage. The stage and the detail are empty for a match. */
public record Finding(Verdict verdict, String stage, String detail) {
  static final Finding MATCH = new Finding(Verdict.MATCH, "", "");

  /** The outcomes of a check. */
  public enum Verdict {
    MATCH,
    MISMATCH,
    UNDEFINED,
    INCONCLUSIVE,
    COMPILER_FAILED
  }

  /** For a launch that cannot be run at all. */
  public static Finding undecided(String reason) {
    return new Finding(Verdict.INCONCLUSIVE, "", reason);
  }
}
