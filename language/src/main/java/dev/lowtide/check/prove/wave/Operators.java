package dev.lowtide.check.prove.wave;

import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.emulator.arithmetic.Calls;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import dev.lowtide.term.Round;
import dev.lowtide.term.Simplifier;
import java.util.List;
import java.util.stream.IntStream;

/** The terms of the emulator's operators that need nothing but their operands. */
final class Operators {
  private static final Round NEAREST = Round.NEAREST_EVEN;

  private final Simplifier simplifier;
  private final Liberties liberties;

  Operators(Simplifier simplifier, Liberties liberties) {
    this.simplifier = simplifier;
    this.liberties = liberties;
  }

  Bits apply(Expression e, List<Bits> operands) {
    Bits x = operands.getFirst();
    Sort from = e.operand(0).sort();
    return switch (e.operator()) {
      case REINTERPRET -> x;
      case CALL -> call(e, x);
      case CONVERT -> convert(from, e.sort(), x);
      default -> from.isFloat() ? onFloats(e, operands) : onIntegers(e, x, operands.getLast());
    };
  }

  private static Bits onIntegers(Expression e, Bits x, Bits y) {
    int width = x.width();
    return switch (e.operator()) {
      case ADD -> x.add(y);
      case SUBTRACT -> x.subtract(y);
      case MULTIPLY -> x.multiply(y);
      case MULTIPLY_HIGH ->
          x.resize(false, Long.SIZE).multiply(y.resize(false, Long.SIZE)).element(1, Integer.SIZE);
      case MINIMUM -> x.isLessThan(true, y).choose(x, y);
      case MAXIMUM -> x.isLessThan(true, y).choose(y, x);
      case ABSOLUTE -> x.sign().choose(x.constant(0).subtract(x), x);
      case AND -> x.and(y);
      case OR -> x.or(y);
      case XOR -> x.xor(y);
      case SHIFT_LEFT -> x.shiftLeft(y.and(y.constant(width - 1)));
      case SHIFT_RIGHT -> x.shiftRight(false, y.and(y.constant(width - 1)));
      case SHIFT_RIGHT_SIGNED -> x.shiftRight(true, y.and(y.constant(width - 1)));
      case BIT_COUNT ->
          IntStream.range(0, width)
              .mapToObj(bit -> x.field(bit, 1).resize(false, width))
              .reduce(Bits::add)
              .orElseThrow();
      case LEADING_ZEROS -> x.firstOne(true, x.constant(width));
      case EQUAL -> x.isEqualTo(y);
      case LESS -> x.isLessThan(true, y);
      case AT_MOST -> y.isLessThan(true, x).not();
      case BELOW -> x.isLessThan(false, y);
      case JOIN -> y.above(x);
      case LOW -> x.element(0, Integer.SIZE);
      case HIGH -> x.element(1, Integer.SIZE);
      default -> throw new IllegalArgumentException(e.operator() + " takes no integers");
    };
  }

  private Bits onFloats(Expression e, List<Bits> operands) {
    Bits x = operands.getFirst();
    Bits y = operands.getLast();
    FloatSort sort = FloatSort.of(x.width());
    return switch (e.operator()) {
      case ADD -> sort.add(NEAREST, x, y);
      case SUBTRACT -> sort.subtract(NEAREST, x, y);
      case MULTIPLY -> liberties.noteProduct(sort.multiply(NEAREST, x, y));
      case DIVIDE -> sort.divide(NEAREST, x, y);
      case SQUARE_ROOT -> sort.squareRoot(NEAREST, x);
      case FUSED_MULTIPLY_ADD ->
          liberties.noteFused(sort.fusedMultiplyAdd(NEAREST, x, operands.get(1), y));
      case MINIMUM, MAXIMUM -> {
        Bits first = simplifier.where(sort.isNan(x).not(), x);
        Bits second = simplifier.where(sort.isNan(y).not(), y);
        Bits takesFirst =
            e.is(Operator.MINIMUM)
                ? sort.precedes(first, second)
                : sort.precedes(first, second).not();
        yield sort.areUnordered(x, y).choose(sort.quietNan(), takesFirst.choose(first, second));
      }
      case ABSOLUTE -> sort.absolute(x);
      case NEGATE -> sort.negate(x);
      case FLUSH -> sort.flush(x);
      case CANONICAL -> isCanonical(e.operand(0)) ? x : sort.isNan(x).choose(sort.quietNan(), x);
      case EQUAL -> sort.isEqual(x, y);
      case LESS -> sort.isLess(x, y);
      case AT_MOST -> sort.areUnordered(x, y).or(sort.isLess(y, x)).not();
      default -> throw new IllegalArgumentException(e.operator() + " takes no floats");
    };
  }

  /** Whether the only NaN that an expression's term can give is the quiet one. */
  private static boolean isCanonical(Expression e) {
    return switch (e.operator()) {
      case ADD,
          SUBTRACT,
          MULTIPLY,
          DIVIDE,
          SQUARE_ROOT,
          FUSED_MULTIPLY_ADD,
          MINIMUM,
          MAXIMUM,
          CONVERT,
          CANONICAL ->
          true;
      case CONSTANT -> !Double.isNaN(e.sort().number(e.value()));
      case CALL -> e.detail(Object.class).equals(Calls.ESTIMATE);
      case FLUSH -> isCanonical(e.operand(0));
      case SELECT ->
          Idioms.match(e).isPresent() || (isCanonical(e.operand(1)) && isCanonical(e.operand(2)));
      default -> Idioms.match(e).isPresent();
    };
  }

  private static Bits convert(Sort from, Sort to, Bits x) {
    if (!to.isFloat()) {
      return truncated(true, to.width, x);
    }
    FloatSort sort = FloatSort.of(to.width);
    return from.isFloat()
        ? sort.convert(NEAREST, FloatSort.of(from.width), x)
        : sort.fromInteger(NEAREST, true, x);
  }

  /** By way of the whole number, so that an instruction before that makes one changes nothing. */
  static Bits truncated(boolean signed, int width, Bits x) {
    FloatSort sort = FloatSort.of(x.width());
    return sort.toInteger(signed, width, sort.roundToWhole(Round.TOWARD_ZERO, x));
  }

  private Bits call(Expression e, Bits x) {
    Object body = e.detail(Object.class);
    if (body.equals(Calls.REVERSE_32) || body.equals(Calls.REVERSE_64)) {
      return Bits.join(x.width(), bit -> x.field(x.width() - 1 - bit, 1));
    }
    if (body.equals(Calls.TO_HALF)) {
      return FloatSort.HALF.convert(NEAREST, FloatSort.SINGLE, x).resize(false, Integer.SIZE);
    }
    if (body.equals(Calls.FROM_HALF)) {
      return FloatSort.SINGLE.convert(NEAREST, FloatSort.HALF, x.field(0, Short.SIZE));
    }
    if (body.equals(Calls.ESTIMATE)) {
      return liberties.estimate(x);
    }
    throw NotProvable.noTerm(
        "an instruction that the emulator computes in Java, such as a sine or a sum in another rounding mode");
  }
}
