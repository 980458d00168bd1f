package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.instrumentation.GenerateWrapper;
import com.oracle.truffle.api.nodes.ControlFlowException;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a strand's calls while it waits. Tools take it for a yield, and so a step ends after the
 * wait.
 */
final class TurnOver extends ControlFlowException implements GenerateWrapper.YieldException {
  private static final long serialVersionUID = 1L;

  @Override
  public @Nullable Object getYieldValue() {
    return null;
  }
}
