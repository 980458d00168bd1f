package dev.lowtide.api;

import dev.lowtide.check.Finding;

/**
 * Whether the DAG and the machine code did what the IR says, for one launch and target.
 *
 * @param name of the launch, or of the function
 * @param target that the kernel was compiled for
 * @param verdict what the check found
 * @param stage the first that went wrong, such as {@code ir}, a phase of the DAG or {@code
 *     machine-code}; or empty
 * @param rule the first wrong rewrite, if it is known; or empty
 * @param detail what went wrong, in one or more lines; or empty
 */
public record CheckResult(
    String name, Target target, Verdict verdict, String stage, String rule, String detail) {
  static CheckResult of(String name, Target target, Finding finding, String detail) {
    return new CheckResult(
        name,
        target,
        Verdict.valueOf(finding.verdict().name()),
        finding.stage(),
        finding.rule(),
        detail);
  }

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
    /**
     * llc refused the program, crashed or ran out of time or memory; or a user's rule failed or
     * looped.
     */
    COMPILER_FAILED,
    /** The machine code is right for all inputs. Only {@link Program#prove} says so. */
    PROVED
  }
}
