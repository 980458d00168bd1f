package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.expression.Expression;

/**
 * Where each lane accesses memory.
 *
 * @param value 64 bits
 * @param enabled a lane in which this is false reads zeros and writes nothing
 */
public record Address(Expression value, Expression enabled) {
  public static Address of(Expression value) {
    return new Address(value, Expression.TRUE);
  }

  /** The lanes that are both active and enabled. */
  public long lanes(Evaluator evaluator) {
    return evaluator.evaluate(enabled.ballot()).at(0);
  }
}
