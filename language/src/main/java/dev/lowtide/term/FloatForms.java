package dev.lowtide.term;

import dev.lowtide.term.FloatOperation.Kind;
import java.util.List;

/** Identities of float arithmetic, which bring the forms that compilers choose among to one. */
final class FloatForms {
  private final Simplifier simplifier;

  FloatForms(Simplifier simplifier) {
    this.simplifier = simplifier;
  }

  /**
   * An equal term, whose operands need not be simple. It is the given one if no identity applies.
   */
  Bits rewrite(Bits term, FloatOperation operation) {
    Bits first = term.operands.getFirst();
    if (!operation.takesFloats()) {
      return operation.kind() == Kind.FROM_UNSIGNED && simplifier.holds(first.sign().not())
          ? operation.to().fromInteger(operation.rounding(), true, first)
          : term;
    }
    FloatSort from = operation.from();
    List<Bits> numbers = term.operands.stream().map(x -> asNumber(from, x)).toList();
    if (!numbers.equals(term.operands)) {
      return term.on(numbers);
    }
    if (operation.kind() == Kind.ROUND_TO_WHOLE && isWhole(first)) {
      return first;
    }
    if (operation.rounding() == Round.UP || operation.rounding() == Round.DOWN) {
      return operation.kind() == Kind.ROUND_TO_WHOLE && operation.rounding() == Round.UP
          ? quiet(from, from.negate(from.roundToWhole(Round.DOWN, from.negate(first))))
          : term;
    }
    return symmetric(term, operation);
  }

  private static boolean isWhole(Bits x) {
    return x.operator instanceof FloatOperation operation
        && (operation.kind() == Kind.ROUND_TO_WHOLE || !operation.takesFloats());
  }

  /** Whether a choice only clears the fraction of a whole number with the exponent of a zero. */
  boolean flushesNothing(Bits condition, Bits ifTrue, Bits ifFalse) {
    if (ifFalse.operator != Operator.EXTRACT
        || ifFalse.number.signum() != 0
        || !is(ifTrue, ifTrue.constant(0))) {
      return false;
    }
    Bits whole = ifFalse.operands.getFirst();
    return isWhole(whole)
        && whole.operator instanceof FloatOperation operation
        && ifFalse.width() == operation.to().fractionBits()
        && simplifier.implies(condition, operation.to().exponent(whole).is(0));
  }

  /** For a rounding that treats both signs alike. */
  private Bits symmetric(Bits term, FloatOperation operation) {
    FloatSort from = operation.from();
    Bits x = term.operands.getFirst();
    Bits y = term.operands.get(Math.min(1, term.operands.size() - 1));
    List<Bits> magnitudes =
        term.operands.stream().map(operand -> simplifier.of(from.absolute(operand))).toList();
    boolean isPositive =
        term.operands.stream().allMatch(operand -> simplifier.holds(operand.sign().not()));
    return switch (operation.kind()) {
      case ADD ->
          x.equals(y)
              ? from.multiply(operation.rounding(), x, from.constant(2))
              : is(y, from.constant(-0.0)) ? quiet(from, x) : term;
      case MULTIPLY, DIVIDE ->
          is(y, from.constant(1))
              ? quiet(from, x)
              : isPositive ? term : signed(from, x.sign().xor(y.sign()), term.on(magnitudes));
      case CONVERT, ROUND_TO_WHOLE ->
          isPositive ? term : signed(operation.to(), x.sign(), term.on(magnitudes));
      case FUSED_MULTIPLY_ADD -> {
        // The older magnitude bears the product's sign.
        int bearer = simplifier.age(magnitudes.get(0)) <= simplifier.age(magnitudes.get(1)) ? 0 : 1;
        Bits factor = asNumber(from, from.withSign(x.sign().xor(y.sign()), magnitudes.get(bearer)));
        yield simplifier.holds(term.operands.get(1 - bearer).sign().not())
            ? term
            : term.on(List.of(factor, magnitudes.get(1 - bearer), term.operands.getLast()));
      }
      default -> term;
    };
  }

  private static boolean is(Bits x, Bits constant) {
    return x.operator == Operator.CONSTANT && x.number.equals(constant.number);
  }

  private static Bits quiet(FloatSort sort, Bits x) {
    return sort.isNan(x).choose(sort.quietNan(), x);
  }

  /** A result with another sign, unless it is the NaN. */
  private static Bits signed(FloatSort sort, Bits sign, Bits result) {
    return sort.withSign(sign.and(sort.isNan(result).not()), result);
  }

  /** The same number, for an operation that cannot tell one NaN from another. */
  private Bits asNumber(FloatSort sort, Bits x) {
    Bits isNan = sort.isNan(x);
    Bits plain = simplifier.where(isNan.not(), x);
    if (simplifier.implies(isNan, sort.isNan(plain))) {
      return plain;
    }
    return simplifier.of(sort.withSign(simplifier.where(isNan.not(), x.sign()), x));
  }
}
