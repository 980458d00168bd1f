package dev.lowtide.emulator;

/**
 * A running kernel did what it must not. The message names the kernel, work-item and instruction.
 */
public final class GpuFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the kernel did. */
  public enum Kind {
    OUT_OF_BOUNDS,
    TRAP,
    STEP_LIMIT,
    /** The code breaks a rule of the hardware: the fault of whoever compiled it. */
    ILLEGAL_CODE,
    /** The launching thread was interrupted. Its interrupt flag stays set. */
    INTERRUPTED
  }

  private final Kind kind;

  public GpuFault(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
