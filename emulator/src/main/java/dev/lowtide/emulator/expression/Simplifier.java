package dev.lowtide.emulator.expression;

import static dev.lowtide.emulator.expression.Operator.*;

import java.util.List;

/**
 * Identities that hold for all values. An instruction's definition is general, and these leave only
 * what its operands need. The operands are simple already.
 */
final class Simplifier {
  private Simplifier() {}

  static Expression simplify(Expression e) {
    if (e.operands().isEmpty() || e.is(PATTERNED) || e.is(BALLOT)) {
      return e;
    }
    Expression a = e.operand(0);
    if (e.is(LANE_BIT)) {
      return a.isConstant(0) || a.isConstant(-1) ? Expression.constant(Sort.BOOL, a.value()) : e;
    }
    if (e.is(SELECT)) {
      return select(e, a, e.operand(1), e.operand(2));
    }
    Expression folded = fold(e);
    if (!folded.equals(e)) {
      return folded;
    }
    return switch (e.operator()) {
      case CALL -> e;
      case REINTERPRET -> a.is(REINTERPRET) ? a.operand(0) : e;
      case JOIN -> a.is(LOW) && e.operand(1).equals(a.operand(0).high()) ? a.operand(0) : e;
      case LOW, HIGH -> half(e, a);
      default ->
          a.sort().isFloat()
              ? FloatSimplifier.simplify(e)
              : e.operands().size() == 2 ? integer(e, a, e.operand(1)) : e;
    };
  }

  /** Computes an operation on constants, or on choices of constants that share their condition. */
  private static Expression fold(Expression e) {
    Expression condition = Expression.TRUE;
    for (Expression operand : e.operands()) {
      if (isChoice(operand) && (condition.is(CONSTANT) || condition.equals(operand.operand(0)))) {
        condition = operand.operand(0);
      } else if (!operand.is(CONSTANT)) {
        return e;
      }
    }
    return condition.select(foldArm(e, 1), foldArm(e, 2));
  }

  private static Expression foldArm(Expression e, int arm) {
    long[] values = new long[4];
    for (int i = 0; i < e.operands().size(); i++) {
      values[i] = (e.operand(i).is(SELECT) ? e.operand(i).operand(arm) : e.operand(i)).value();
    }
    return Expression.constant(e.sort(), e.compute(values[0], values[1], values[2], values[3]));
  }

  private static boolean isChoice(Expression e) {
    return e.is(SELECT) && e.operand(1).is(CONSTANT) && e.operand(2).is(CONSTANT);
  }

  private static Expression select(Expression e, Expression condition, Expression a, Expression b) {
    if (condition.is(CONSTANT) || a.equals(b)) {
      return condition.isConstant(0) ? b : a;
    }
    if (condition.is(XOR) && condition.operand(1).isConstant(-1)) {
      return condition.operand(0).select(b, a);
    }
    return e.sort() == Sort.BOOL ? condition.and(a).or(condition.not().and(b)) : e;
  }

  /** Lanes are 32 bits wide, so a half of a 64-bit shift is best computed from halves. */
  private static Expression half(Expression e, Expression whole) {
    if (whole.is(JOIN)) {
      return whole.operand(e.is(LOW) ? 0 : 1);
    }

    if (!whole.operator().isShift()
        || e.isUniform()
        || !whole.operand(0).is(JOIN)
        || !whole.operand(1).is(CONSTANT)) {
      return e;
    }
    Expression low = whole.operand(0).low();
    Expression high = whole.operand(0).high();
    int amount = (int) whole.operand(1).value() & 63;
    // Put 64 zeros below the value and 64 filling bits above it. A shift then only moves the place
    // from which the half takes its 32 bits, and those lie in at most two words.
    Expression fill = whole.is(SHIFT_RIGHT_SIGNED) ? high.ashr(31) : Expression.ZERO;
    List<Expression> words = List.of(Expression.ZERO, Expression.ZERO, low, high, fill, fill);
    int start = (e.is(LOW) ? 64 : 96) + (whole.is(SHIFT_LEFT) ? -amount : amount);
    if (start >= 96 && whole.is(SHIFT_RIGHT_SIGNED)) {
      return high.ashr(Math.min(start - 96, 31));
    }
    Expression lower = words.get(start / 32).lshr(start);
    return start % 32 == 0 ? lower : lower.or(words.get(start / 32 + 1).shl(-start));
  }

  private static Expression integer(Expression e, Expression a, Expression b) {
    Operator operator = e.operator();
    boolean isLogic = operator == AND || operator == OR || operator == XOR;
    boolean associates = isLogic || operator == ADD || operator == MULTIPLY;
    if (a.is(CONSTANT) && (associates || operator == EQUAL)) {
      return e.with(List.of(b, a));
    }
    if (associates && b.is(CONSTANT) && a.is(operator) && a.operand(1).is(CONSTANT)) {
      return e.with(List.of(a.operand(0), e.with(List.of(a.operand(1), b))));
    }
    if (isLogic && isMask(a) && isMask(b)) {
      return Expression.apply(operator, Sort.BOOL, a.ne(0), b.ne(0)).select(e.like(-1), e.like(0));
    }
    return switch (operator) {
      case ADD -> b.isConstant(0) ? a : e;
      case SUBTRACT -> b.is(CONSTANT) ? a.plus(-b.value()) : a.equals(b) ? e.like(0) : e;
      case MULTIPLY -> b.isConstant(0) ? b : b.isConstant(1) ? a : e;
      case AND -> b.isConstant(0) ? b : b.isConstant(-1) || a.equals(b) ? a : e;
      case OR -> b.isConstant(-1) ? b : b.isConstant(0) || a.equals(b) ? a : e;
      case XOR -> b.isConstant(0) ? a : a.equals(b) ? e.like(0) : e;
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED ->
          a.isConstant(0) || (b.is(CONSTANT) && b.value() % a.sort().width == 0) ? a : e;
      case AT_MOST -> b.lt(a).not();
      case EQUAL, LESS, BELOW -> comparison(e, a, b);
      default -> e;
    };
  }

  private static boolean isMask(Expression e) {
    return isChoice(e)
        && (e.operand(1).value() ^ e.operand(2).value()) == -1
        && isFill(e.operand(1));
  }

  private static boolean isFill(Expression e) {
    return e.isConstant(0) || e.isConstant(-1);
  }

  private static Expression comparison(Expression e, Expression a, Expression b) {
    if (a.equals(b) || (e.is(BELOW) && b.isConstant(0))) {
      return e.is(EQUAL) ? Expression.TRUE : Expression.FALSE;
    }
    if (e.isUniform() || a.sort() != Sort.I64 || !hasHalves(a) || !hasHalves(b)) {
      return e;
    }
    Expression sameHigh = a.high().eq(b.high());
    return e.is(EQUAL)
        ? sameHigh.and(a.low().eq(b.low()))
        : e.with(List.of(a.high(), b.high())).or(sameHigh.and(a.low().below(b.low())));
  }

  private static boolean hasHalves(Expression e) {
    return e.is(JOIN) || e.isUniform();
  }
}
