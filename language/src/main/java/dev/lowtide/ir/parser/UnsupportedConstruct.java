package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;

/** Valid IR that we cannot use. It spoils only the function or global in which it stands. */
final class UnsupportedConstruct extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final InputException error;

  UnsupportedConstruct(InputException error) {
    super(error.getMessage(), null, false, false);
    this.error = error;
  }

  InputException error() {
    return error;
  }
}
