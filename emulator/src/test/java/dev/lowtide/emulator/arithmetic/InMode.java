package dev.lowtide.emulator.arithmetic;

import dev.lowtide.emulator.expression.Expression;

/** Computes an expression of constants and the mode. */
final class InMode {
  private InMode() {}

  static long value(Expression e, int mode) {
    return fold(e, mode).value();
  }

  private static Expression fold(Expression e, int mode) {
    return e.equals(Mode.BITS)
        ? Expression.of(mode)
        : e.with(e.operands().stream().map(operand -> fold(operand, mode)).toList());
  }
}
