package dev.lowtide.base;

/** Bad or unsupported input. The message reads {@code file:line:column: error: cause}. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why the input could not be used. */
  public enum Kind {
    /** It is wrong or unsupported, or an outside tool failed on it. */
    REFUSED,
    /** An outside tool that it needs is not installed. */
    TOOL_MISSING,
    /** An outside tool ran out of time on it. */
    TOOL_HANGS
  }

  private final Kind kind;
  private final transient SourceLocation location;
  private final String reason;

  public InputException(SourceLocation location, String reason) {
    this(Kind.REFUSED, location, reason);
  }

  public InputException(Kind kind, SourceLocation location, String reason) {
    super(describe(location, reason).toString());
    this.kind = kind;
    this.location = location;
    this.reason = reason;
  }

  private static Message describe(SourceLocation location, String reason) {
    return Message.of(location, ": error: ", reason);
  }

  public Kind kind() {
    return kind;
  }

  public Message message() {
    return describe(location, reason);
  }

  public SourceLocation location() {
    return location;
  }

  public String reason() {
    return reason;
  }
}
