package dev.lowtide.debug;

/** A command that cannot be carried out. The conversation goes on. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommandException(String reason) {
    super(reason);
  }
}
