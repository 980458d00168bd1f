package dev.lowtide.check;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.launch.Launch;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a check found. All else is empty for a match.
 *
 * @param stage the first that went wrong
 * @param rule the first wrong rewrite, or empty
 * @param message what went wrong
 * @param error what was thrown, if the finding is a fault, a refusal or a crash
 * @param launch the launch that shows a mismatch
 * @param culprit how to see the wrong rewrite again
 * @param pass where llc goes wrong
 */
public record Finding(
    Verdict verdict,
    String stage,
    String rule,
    Message message,
    @Nullable Throwable error,
    @Nullable Launch launch,
    @Nullable Culprit culprit,
    @Nullable WrongPass pass) {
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
    /** Only a proof gives it. */
    PROVED,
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

  public Finding(Verdict verdict, String stage, Message message) {
    this(verdict, stage, "", message, null, null, null, null);
  }

  public Finding(Verdict verdict, String stage, String detail) {
    this(verdict, stage, Message.of(detail));
  }

  /** An executor's fault. */
  public static Finding of(Verdict verdict, String stage, KernelFault fault) {
    return new Finding(verdict, stage, "", fault.message(), fault, null, null, null);
  }

  /** A compiler's refusal, with the user's rule that caused it or an empty name. */
  public static Finding compilerFailed(String stage, String rule, InputException refusal) {
    return new Finding(
        Verdict.COMPILER_FAILED, stage, rule, refusal.message(), refusal, null, null, null);
  }

  /** For a launch that cannot be run at all. */
  public static Finding undecided(String reason) {
    return new Finding(Verdict.INCONCLUSIVE, "", reason);
  }

  public boolean isMismatch() {
    return verdict == Verdict.MISMATCH;
  }

  /** Whether llc ran out of time. */
  public boolean isHang() {
    return error instanceof InputException e && e.kind() == InputException.Kind.TOOL_HANGS;
  }

  /** The message, with its places in the IR. */
  public String detail() {
    return message.toString();
  }

  /** The worse of the two, or else this one. */
  Finding or(Finding other) {
    return other.verdict.compareTo(verdict) > 0 ? other : this;
  }

  Finding withMessage(Object... parts) {
    return new Finding(verdict, stage, rule, Message.of(parts), error, launch, culprit, pass);
  }

  public Finding withLine(String line) {
    return withMessage(message, "\n", line);
  }

  Finding withLaunch(Launch shown) {
    return new Finding(verdict, stage, rule, message, error, shown, culprit, pass);
  }

  /** The same failure, put down to a stage, and to a rewrite if one is known. */
  Finding blaming(String firstStage, String wrongRule, @Nullable Culprit rewrite) {
    return new Finding(verdict, firstStage, wrongRule, message, error, launch, rewrite, pass);
  }

  /** The same failure, put down to a pass of llc. */
  Finding blaming(WrongPass wrong) {
    return new Finding(
        verdict,
        stage,
        rule,
        Message.of(message, "\n", wrong.description()),
        error,
        launch,
        culprit,
        wrong);
  }

  /** As {@link WrongPass#name}; empty if no pass is blamed. */
  public String passName() {
    return pass == null ? "" : pass.name();
  }
}
