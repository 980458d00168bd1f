package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Sort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives each expression of a trace its simplest form, and places the bets that this takes. Equal
 * expressions come out as one object.
 */
final class Specializer {
  final Sample sample;
  final List<Trace.Step> steps = new ArrayList<>();
  final List<Bet> bets = new ArrayList<>();

  private final Predicate<Bet> isAllowed;
  private final PatternRules rules = new PatternRules(this);
  private final Map<Expression, Expression> settled = new HashMap<>();
  private Bet.Question question = new Bet.Question(0, Expression.ZERO, 0);
  private Expression lanes = Expression.ofLong(0);
  private Expression active = lanes;

  /** Roughly how many operations the trace has, for the wave and for each lane. */
  int uniformWork;

  int laneWork;

  Specializer(Wave wave, Predicate<Bet> isAllowed) {
    sample = new Sample(wave);
    this.isAllowed = isAllowed;
  }

  /** The mask of the lanes that the trace works on, and that its ballots ask. */
  Expression lanes() {
    return lanes;
  }

  void setLanes(Expression mask) {
    lanes = mask;
    active = mask;
    sample.setLanes(mask);
  }

  /** Those of the lanes that are active now. What is settled holds in them alone. */
  Expression active() {
    return active;
  }

  void setActive(Expression mask) {
    if (!mask.equals(active)) {
      active = mask;
      settled.keySet().removeIf(e -> !e.isUniform());
    }
  }

  /** The mask of the active lanes in which something is true. */
  Expression ballot(Expression truth) {
    Expression all = settle(settle(truth).ballot());
    return active.equals(lanes) ? all : settle(all.and(active));
  }

  PatternRules rules() {
    return rules;
  }

  /** Says what the next bets are about. */
  void consider(int position, Expression subject) {
    question = new Bet.Question(position, subject, 0);
  }

  Expression settle(Expression e) {
    Expression result = settled.get(e);
    if (result != null) {
      return result;
    }
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : e.operands()) {
      operands.add(settle(operand));
    }
    Expression simple = e.with(List.copyOf(operands));
    result = simple.equals(e) ? rules.apply(simple) : simple;
    if (!result.equals(e)) {
      result = settle(result);
    } else if (e.isUniform()) {
      uniformWork += e.is(Operator.CONSTANT) ? 0 : 1;
    } else {
      laneWork += weight(e.operator());
    }
    settled.put(e, result);
    return result;
  }

  private static int weight(Operator operator) {
    return switch (operator) {
      case PATTERNED, REINTERPRET, CANONICAL -> 0;
      case FLUSH, JOIN -> 3;
      case MULTIPLY_HIGH -> 8;
      default -> 1;
    };
  }

  /** The bet with this answer to the next question, if it is allowed. */
  @Nullable Bet offer(Object answer) {
    Bet bet = new Bet(question, answer);
    question = new Bet.Question(question.position(), question.subject(), question.number() + 1);
    return isAllowed.test(bet) ? bet : null;
  }

  /** Whether a uniform condition may be taken as true from here on. */
  boolean assume(Expression condition) {
    if (sample.of(condition) == 0) {
      // The question is used up, so that the next has the same number as in other traces.
      offer(false);
      return false;
    }
    return fix(condition).isPresent();
  }

  /**
   * The value that a uniform expression has from here on, if one can be assumed. Nothing is bet on
   * a ballot, since the lanes' work would be lost with the bet.
   */
  OptionalLong fix(Expression uniform) {
    Expression e = settle(uniform);
    return e.hasBallot() ? OptionalLong.empty() : fixAnyway(e);
  }

  /** The same for a settled expression, even if it has a ballot. */
  OptionalLong fixAnyway(Expression e) {
    long value = sample.of(e);
    if (!e.is(Operator.CONSTANT)) {
      Bet bet = offer(value);
      if (bet == null) {
        return OptionalLong.empty();
      }
      bets.add(bet);
      guard(e, value, bet);
    }
    return OptionalLong.of(value);
  }

  /** Turns away the waves in which a condition is false. Returns whether the sample passes. */
  boolean require(Expression condition) {
    Expression e = settle(condition);
    boolean holds = sample.of(e) != 0;
    if (holds && !e.is(Operator.CONSTANT)) {
      guard(e, -1, null);
    }
    return holds;
  }

  private void guard(Expression e, long value, @Nullable Bet bet) {
    Expression constant = Expression.constant(e.sort(), value);
    steps.add(new Trace.Guard(e.sort() == Sort.BOOL ? e.xor(~value) : e.eq(constant), bet));
    settled.put(e, constant);
    uniformWork += 2;
  }
}
