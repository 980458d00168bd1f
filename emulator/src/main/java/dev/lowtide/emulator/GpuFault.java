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

  private final int address;

  public GpuFault(Kind kind, String message) {
    this(kind, message, -1);
  }

  public GpuFault(Kind kind, String message, int address) {
    super(message);
    this.address = address;
    this.kind = kind;
  }

  /** The instruction's address in bytes, or -1. On R600 it counts from the kernel's start. */
  public int address() {
    return address;
  }

  public Kind kind() {
    return kind;
  }
}
