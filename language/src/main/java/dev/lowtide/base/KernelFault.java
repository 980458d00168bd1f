package dev.lowtide.base;

/** The running kernel did what it must not. The message names the kernel, work-item and place. */
public final class KernelFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the kernel did. */
  public enum Kind {
    OUT_OF_BOUNDS,
    UNDEFINED_BEHAVIOUR,
    DATA_RACE,
    DIVERGENT_BARRIER,
    TRAP,
    STEP_LIMIT,
    /** Machine code that breaks a rule of the hardware: the fault of whoever compiled it. */
    ILLEGAL_CODE
  }

  private final Kind kind;

  public KernelFault(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
