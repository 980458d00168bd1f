package dev.lowtide.check.prove.wave;

import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import dev.lowtide.term.Round;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Operations of IEEE 754 that the emulator builds from simpler ones. A solver could see through
 * each alone, but not in the middle of a calculation.
 */
final class Idioms {
  /** How deep in an idiom its operand lies, at most. */
  private static final int DEPTH = 5;

  /** The operand of an idiom, and the term that the idiom makes of that operand's. */
  record Match(Expression operand, UnaryOperator<Bits> term) {}

  private Idioms() {}

  static Optional<Match> match(Expression e) {
    boolean mayBeOne =
        e.sort().isFloat()
            ? e.is(Operator.ADD) || e.is(Operator.SELECT) || e.is(Operator.REINTERPRET)
            : e.is(Operator.SELECT) && e.operand(0).is(Operator.AT_MOST);
    if (!mayBeOne) {
      return Optional.empty();
    }
    Set<Expression> parts = new LinkedHashSet<>(e.operands());
    for (int level = 1; level < DEPTH; level++) {
      List.copyOf(parts).forEach(part -> parts.addAll(part.operands()));
    }
    return parts.stream().flatMap(part -> match(e, part).stream()).findFirst();
  }

  private static Optional<Match> match(Expression e, Expression part) {
    if (!e.sort().isFloat()) {
      return part.sort().isFloat() && e.equals(Floats.toUnsigned(part))
          ? Optional.of(new Match(part, x -> Operators.truncated(false, Integer.SIZE, x)))
          : Optional.empty();
    }
    FloatSort sort = FloatSort.of(e.sort().width);
    if (e.is(Operator.ADD)) {
      return part.sort() == Sort.I32 && e.equals(Floats.fromUnsigned(part, e.sort()))
          ? Optional.of(new Match(part, x -> sort.fromInteger(Round.NEAREST_EVEN, false, x)))
          : Optional.empty();
    }
    if (part.sort().width != sort.width()) {
      return Optional.empty();
    }
    Expression number = part.sort().isFloat() ? part : part.asFloat();
    Round rounding =
        e.is(Operator.SELECT)
            ? e.equals(Floats.floor(number)) ? Round.DOWN : null
            : e.equals(Floats.roundToEven(number))
                ? Round.NEAREST_EVEN
                : e.equals(Floats.truncate(number)) ? Round.TOWARD_ZERO : null;
    return Optional.ofNullable(rounding)
        .map(way -> new Match(part, x -> sort.roundToWhole(way, x)));
  }
}
