package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import java.nio.file.Path;

/** A command was asked for something that it cannot do. The message is the whole error line. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UsageException(String reason) {
    super("lowtide: error: " + reason);
  }

  UsageException(Path file, String reason) {
    super(file + ":1:1: error: " + reason);
  }

  /** Bad input, and what follows from it. */
  UsageException(BadInputException cause, String consequence) {
    super(cause.getMessage() + "\n  " + consequence, cause);
  }
}
