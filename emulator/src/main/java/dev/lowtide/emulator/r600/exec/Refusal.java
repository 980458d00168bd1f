package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;

/**
 * Stops the translation of a block at code that breaks a limit of the hardware, or that the
 * emulator does not model.
 */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean isIllegal;
  private final String reason;

  private Refusal(boolean isIllegal, String reason) {
    super(reason, null, false, false);
    this.isIllegal = isIllegal;
    this.reason = reason;
  }

  static Refusal illegal(String limit) {
    return new Refusal(true, limit);
  }

  static Refusal unsupported(String feature) {
    return new Refusal(false, feature);
  }

  /** Ends the current block, so that a wave which gets there hears why. */
  void emit(MicrocodeBuilder builder, Site site) {
    if (isIllegal) {
      builder.refuse(site, reason);
    } else {
      builder.unsupported(site, "unsupported " + reason + ", at " + site.describe());
    }
  }
}
