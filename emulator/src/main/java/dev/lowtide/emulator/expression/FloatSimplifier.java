package dev.lowtide.emulator.expression;

import static dev.lowtide.emulator.expression.Operator.*;

import java.util.ArrayList;
import java.util.List;

/**
 * Identities for operations on floats. Each instruction flushes what it reads and writes, and makes
 * its NaN canonical. In a chain of instructions most of that is redundant, and goes here.
 */
final class FloatSimplifier {
  private FloatSimplifier() {}

  static Expression simplify(Expression e) {
    Expression a = e.operand(0);
    if (e.is(FLUSH)) {
      return switch (a.operator()) {
        case FLUSH -> a;
        case CANONICAL, NEGATE, ABSOLUTE -> a.with(List.of(a.operand(0).flush()));
        case CONVERT -> a.operand(0).sort() == Sort.F64 ? e : a;
        default -> e;
      };
    }
    List<Expression> numbers = new ArrayList<>();
    for (Expression operand : e.operands()) {
      numbers.add(number(operand));
    }
    if (!numbers.equals(e.operands())) {
      return e.with(List.copyOf(numbers));
    }
    return e.is(CONVERT) && e.sort() == Sort.F32 ? narrowed(e, a) : e;
  }

  /** The same number, for a user that cannot tell one NaN from another. */
  private static Expression number(Expression e) {
    if (e.is(CANONICAL)) {
      return e.operand(0);
    }
    if (e.is(FLUSH)) {
      return number(e.operand(0)).flush();
    }
    if (e.is(REINTERPRET) && e.operand(0).operands().size() == 2) {
      Expression bits = e.operand(0);
      if (bits.is(XOR) && bits.operand(1).isConstant(e.sort().signBit())) {
        return bits.operand(0).asFloat().negate();
      }
      if (bits.is(AND) && bits.operand(1).isConstant(~e.sort().signBit())) {
        return bits.operand(0).asFloat().abs();
      }
    }
    return e;
  }

  /** A root or a reciprocal of a float, computed as a double and rounded, is that of the float. */
  private static Expression narrowed(Expression e, Expression wide) {
    boolean isReciprocal = wide.is(DIVIDE) && wide.operand(0).equals(wide.like(1));
    if (!isReciprocal && !wide.is(SQUARE_ROOT)) {
      return e;
    }
    Expression widened = wide.operands().getLast();
    if (!widened.is(CONVERT) || widened.operand(0).sort() != Sort.F32) {
      return e;
    }
    return isReciprocal ? e.like(1).over(widened.operand(0)) : widened.operand(0).sqrt();
  }
}
