package dev.lowtide.api;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The kernel is at fault: it went out of bounds, did something undefined or hit the step limit. The
 * message names the kernel, the work-item and the place.
 */
public final class KernelFaultException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final KernelFault fault;

  KernelFaultException(KernelFault cause) {
    super(cause.getMessage(), cause);
    fault = cause;
  }

  /**
   * Returns what the kernel did: {@code out-of-bounds}, {@code undefined-behaviour}, {@code
   * data-race}, {@code divergent-barrier}, {@code trap}, {@code step-limit}, {@code unsupported}
   * for a use of a buffer descriptor that the reference interpreter cannot follow, or {@code
   * illegal-code} for machine code that breaks a rule of the hardware. Later versions may add
   * kinds.
   */
  public String kind() {
    return fault.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the kernel's name. */
  public String kernel() {
    return fault.site().kernel();
  }

  /** Returns the work-item's three global ids, or none for a fault of the launch as a whole. */
  public List<Long> workItem() {
    GlobalId id = fault.site().workItem();
    return id == null ? List.of() : List.of(id.x(), id.y(), id.z());
  }

  /** Returns the place of the operation. Objects and llc's code have none. */
  public Optional<Place> place() {
    return Optional.ofNullable(fault.site().place()).map(Place::of);
  }

  /** Returns what happened, without the kernel, the work-item and the place. */
  public String reason() {
    return fault.reason().toString();
  }
}
