package dev.lowtide.base;

/** Bad or unsupported input. The message reads {@code file:line:column: error: cause}. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient SourceLocation location;
  private final String reason;

  public InputException(SourceLocation location, String reason) {
    super(location + ": error: " + reason);
    this.location = location;
    this.reason = reason;
  }

  public SourceLocation location() {
    return location;
  }

  public String reason() {
    return reason;
  }
}
