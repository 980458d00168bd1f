package dev.lowtide.base;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
    /** Something that is no fault on a card, but that the reference has no meaning for. */
    UNSUPPORTED,
    /** Machine code that breaks a rule of the hardware: the fault of whoever compiled it. */
    ILLEGAL_CODE
  }

  /**
   * Who was at fault, and where.
   *
   * @param workItem null for a fault of the launch as a whole
   * @param place the instruction in the IR; null if the machine code is not traced back to it
   */
  public record Site(String kernel, @Nullable GlobalId workItem, @Nullable SourceLocation place) {}

  private final Kind kind;
  private final transient Site site;
  private final transient Message reason;
  private final transient Message message;

  /**
   * @param reason what happened, without the site
   * @param message the whole report, in the executor's own terms
   */
  public KernelFault(Kind kind, Site site, Message reason, Message message) {
    super(message.toString());
    this.kind = kind;
    this.site = site;
    this.reason = reason;
    this.message = message;
  }

  public Kind kind() {
    return kind;
  }

  public Site site() {
    return site;
  }

  public Message reason() {
    return reason;
  }

  public Message message() {
    return message;
  }

  /** The same fault, with every place that it names moved. */
  public KernelFault withPlaces(UnaryOperator<SourceLocation> move) {
    SourceLocation place = site.place() == null ? null : move.apply(site.place());
    return new KernelFault(
        kind,
        new Site(site.kernel(), site.workItem(), place),
        reason.withPlaces(move),
        message.withPlaces(move));
  }
}
