package dev.lowtide.emulator;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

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

  /**
   * Who was at fault, and where. {@code x}, {@code y} and {@code z} are the work-item's global id.
   *
   * @param address the instruction's, in bytes, or -1; on R600 it counts from the kernel's start
   * @param instruction its address and text, as the disassembler has them
   */
  public record Place(String kernel, long x, long y, long z, int address, String instruction) {
    /** The message for something that happened here. */
    public String describe(String detail) {
      return "kernel %s, work-item (%s, %s, %s): %s, at %s"
          .formatted(kernel, x, y, z, detail, instruction);
    }
  }

  private final Kind kind;
  private final String detail;
  private final transient @Nullable Place place;

  /** A fault of the launch as a whole. */
  public GpuFault(Kind kind, String detail) {
    super(detail);
    this.kind = kind;
    this.detail = detail;
    place = null;
  }

  public GpuFault(Kind kind, String detail, Place place) {
    super(place.describe(detail));
    this.kind = kind;
    this.detail = detail;
    this.place = place;
  }

  public Kind kind() {
    return kind;
  }

  /** What happened, without the place. */
  public String detail() {
    return detail;
  }

  public Optional<Place> place() {
    return Optional.ofNullable(place);
  }

  /** The address of the place, or -1. */
  public int address() {
    return place == null ? -1 : place.address;
  }
}
