package dev.lowtide.api;

/**
 * Whether the DAG and the machine code did what the IR says, for one launch and target.
 *
 * @param stage the first that went wrong, such as {@code ir}, a phase of the DAG or {@code
 *     machine-code}; or empty
 * @param rule the first wrong rewrite, if it is known; or empty
 * @param detail what went wrong, or empty
 */
public record CheckResult(
    String name, Target target, Verdict verdict, String stage, String rule, String detail) {
  /** What a check found. */
  public enum Verdict {
    /** Every stage gave a result that the IR allows. */
    MATCH,
    /** Some stage did not. */
    MISMATCH,
    /** The kernel is at fault on this launch, so no result is wrong. */
    UNDEFINED,
    /** The check could not decide. */
    INCONCLUSIVE,
    /** llc refused the program, crashed or ran out of time or memory. */
    COMPILER_FAILED
  }
}
