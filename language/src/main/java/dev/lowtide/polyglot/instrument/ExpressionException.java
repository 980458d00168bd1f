package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.exception.AbstractTruffleException;

/** An expression that is wrong, or that has no value just now. */
public final class ExpressionException extends AbstractTruffleException {
  private static final long serialVersionUID = 1L;

  ExpressionException(String reason) {
    super(reason);
  }
}
