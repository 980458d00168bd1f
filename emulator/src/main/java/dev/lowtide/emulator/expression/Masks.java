package dev.lowtide.emulator.expression;

/** What the forms of masks of lanes show, whatever the registers hold. */
public final class Masks {
  private Masks() {}

  /** Whether a mask has only lanes of {@code outer}, which its ballots ask. */
  public static boolean isWithin(Expression mask, Expression outer) {
    if (mask.equals(outer) || outer.isConstant(-1)) {
      return true;
    }
    return switch (mask.operator()) {
      case BALLOT -> true;
      case CONSTANT -> outer.is(Operator.CONSTANT) && (mask.value() & ~outer.value()) == 0;
      case AND -> isWithin(mask.operand(0), outer) || isWithin(mask.operand(1), outer);
      case SELECT -> isWithin(mask.operand(1), outer) && isWithin(mask.operand(2), outer);
      default -> false;
    };
  }

  /** Whether a mask was made from {@code outer} by switching lanes off. */
  public static boolean narrows(Expression mask, Expression outer) {
    return mask.equals(outer)
        || (mask.is(Operator.AND)
            && (narrows(mask.operand(0), outer) || narrows(mask.operand(1), outer)));
  }
}
