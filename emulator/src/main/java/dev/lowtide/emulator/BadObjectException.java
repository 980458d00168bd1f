package dev.lowtide.emulator;

/**
 * An object file is corrupt or truncated, or it needs something that the emulator does not model.
 */
public final class BadObjectException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadObjectException(String cause) {
    super(cause);
  }
}
