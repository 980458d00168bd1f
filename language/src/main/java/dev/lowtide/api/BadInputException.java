package dev.lowtide.api;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import java.util.function.Supplier;

/** Bad or unsupported input. The message reads {@code file:line:column: error: cause}. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final InputException error;

  BadInputException(InputException cause) {
    super(cause.getMessage(), cause);
    error = cause;
  }

  /** Returns where the input is wrong. What concerns a whole file is at its start. */
  public Place place() {
    return Place.of(error.location());
  }

  /** Returns what is wrong, without the place. */
  public String reason() {
    return error.reason();
  }

  /** Runs {@code job}, with the exceptions of this package in place of the internal ones. */
  static <T> T translating(Supplier<T> job) {
    try {
      return job.get();
    } catch (InputException e) {
      throw new BadInputException(e);
    } catch (KernelFault e) {
      throw new KernelFaultException(e);
    }
  }
}
