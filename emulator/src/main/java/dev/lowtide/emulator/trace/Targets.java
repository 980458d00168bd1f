package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.trace.PatternRules.Affine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes an address apart into a base and a pattern, or failing that a base and the rest. */
final class Targets {
  private Targets() {}

  static Move.Target of(Expression address, Access access, Specializer specializer) {
    Expression base = Expression.ofLong(0);
    List<Expression> varying = new ArrayList<>();
    Deque<Expression> terms = new ArrayDeque<>(List.of(address));
    while (!terms.isEmpty()) {
      Expression term = terms.pop();
      if (term.isUniform()) {
        base = base.plus(term);
      } else if (term.is(Operator.ADD)) {
        terms.addAll(term.operands());
      } else {
        varying.add(term);
      }
    }
    Move.Target patterned = patterned(base, varying, specializer);
    if (patterned != null
        && IntStream.of(patterned.pattern().toArray())
            .allMatch(offset -> offset % access.alignment() == 0)) {
      return patterned;
    }
    Expression rest = varying.stream().reduce(Expression.ofLong(0), Expression::plus);
    return new Move.Target(
        specializer.settle(base),
        Pattern.UNIFORM,
        List.of(specializer.settle(rest.low()), specializer.settle(rest.high())));
  }

  /** Each term must have a patterned low half that does not wrap, and a uniform high half. */
  private static Move.@Nullable Target patterned(
      Expression uniform, List<Expression> terms, Specializer specializer) {
    PatternRules rules = specializer.rules();
    Expression base = uniform;
    Pattern pattern = Pattern.UNIFORM;
    for (Expression term : terms) {
      Affine low = rules.affine(specializer.settle(term.low()));
      Affine high = low == null ? null : rules.affine(specializer.settle(term.high()));
      if (low == null || high == null || !high.isUniform()) {
        return null;
      }
      Expression wide = rules.widen(low, false);
      Pattern earlier = pattern;
      Pattern.Split sum = Pattern.split(lane -> earlier.at(lane) + low.at(lane));
      if (wide == null || !sum.pattern().isCompact()) {
        return null;
      }
      base = base.plus(wide).plus(Expression.join(Expression.ZERO, high.base())).plus(sum.base());
      pattern = sum.pattern();
    }
    return new Move.Target(specializer.settle(base), pattern, List.of());
  }
}
