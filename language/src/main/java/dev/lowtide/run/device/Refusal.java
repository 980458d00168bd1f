package dev.lowtide.run.device;

/**
 * Why a caller's value cannot be used, as the rest of a sentence about it. Whoever knows which
 * value, kernel and place that is adds them.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String reason) {
    super(reason);
  }

  /** The same refusal, with what it is about in front. */
  public Refusal about(String subject) {
    return new Refusal(subject + " " + getMessage());
  }
}
