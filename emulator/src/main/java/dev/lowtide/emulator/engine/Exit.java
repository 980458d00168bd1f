package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.expression.Expression;

/**
 * How a block ends: in a state for the wave, and a choice of the next block. A label is any number
 * by which the ISA knows a block.
 *
 * @param condition a uniform truth value that picks the label
 */
public record Exit(Wave.State state, Expression condition, long ifTrue, long ifFalse) {
  static final long NOWHERE = Long.MIN_VALUE;

  public static final Exit END = new Exit(Wave.State.ENDED, Expression.TRUE, NOWHERE, NOWHERE);

  /** The wave goes on at {@link Wave#jumpTarget}. */
  public static final Exit JUMP = new Exit(Wave.State.JUMPING, Expression.TRUE, NOWHERE, NOWHERE);

  public static Exit to(long label) {
    return branch(Expression.TRUE, label, label);
  }

  public static Exit branch(Expression condition, long ifTrue, long ifFalse) {
    return new Exit(Wave.State.RUNNING, condition, ifTrue, ifFalse);
  }

  public static Exit barrier(long next) {
    return new Exit(Wave.State.AT_BARRIER, Expression.TRUE, next, next);
  }
}
