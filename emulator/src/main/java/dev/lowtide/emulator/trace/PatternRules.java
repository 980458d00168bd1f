package dev.lowtide.emulator.trace;

import static dev.lowtide.emulator.expression.Operator.*;
import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Masks;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.expression.Sort;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes once for the wave what would be computed in each lane. A value that is a base plus a
 * pattern stays so under most integer operations, given bets on the base: that it does not wrap
 * around, say, or has zeros in its low bits. Comparing such values gives a mask.
 */
final class PatternRules {
  /** A bet on up to so many low bits of an index is mostly won. */
  private static final int FEW_BITS = 4;

  /** A uniform base plus a pattern. */
  record Affine(Expression base, Pattern pattern) {
    static Affine of(Expression base, IntUnaryOperator offsets) {
      Pattern.Split split = Pattern.split(offsets);
      return new Affine(base.plus(split.base()), split.pattern());
    }

    boolean isUniform() {
      return pattern.span() == 0;
    }

    int at(int lane) {
      return pattern.at(lane);
    }

    /** The bits that are set in any offset. */
    int bits() {
      return IntStream.of(pattern.toArray()).reduce(0, (a, b) -> a | b);
    }

    private Expression least(Bounds bounds) {
      return base.plus(bounds.lowest);
    }

    private Expression greatest(Bounds bounds) {
      return base.plus(bounds.highest);
    }

    Expression value() {
      return base.plus(pattern);
    }
  }

  private final Specializer specializer;

  PatternRules(Specializer specializer) {
    this.specializer = specializer;
  }

  /** A better form of an expression whose operands are settled, or the same one. */
  Expression apply(Expression e) {
    if (e.is(BALLOT)) {
      Expression mask = maskOf(e.operand(0));
      return mask == null ? e : mask.and(specializer.lanes());
    }
    if (e.isUniform() || e.operands().isEmpty() || e.is(PATTERNED)) {
      return e;
    }
    if (e.is(LANE_BIT)) {
      return laneBit(e, e.operand(0));
    }
    if (e.is(SELECT)) {
      // A choice of constants is left for the simplifier, which may get its condition back.
      Affine chosen = e.operand(1).is(CONSTANT) && e.operand(2).is(CONSTANT) ? null : affine(e);
      return chosen == null ? e : chosen.value();
    }
    Expression first = e.operand(0);
    Expression last = e.operands().getLast();
    if (first.sort() == Sort.BOOL) {
      Expression a = maskOf(first);
      Expression b = maskOf(last);
      return a == null || b == null || a.hasBallot() || b.hasBallot()
          ? e
          : Expression.apply(e.operator(), Sort.I64, a, b).laneBit();
    }
    boolean shifts = e.operator().isShift();
    if (shifts && e.sort() == Sort.I32 && last.is(PATTERNED) && !last.operand(0).is(CONSTANT)) {
      // Such an amount picks a byte by its address.
      Affine amount = field(plain(last), 31);
      OptionalLong base = amount == null ? OptionalLong.empty() : specializer.fix(amount.base);
      return base.isEmpty()
          ? e
          : e.with(
              List.of(first, last.like(base.getAsLong()).plus(requireNonNull(amount).pattern)));
    }
    if (shifts && first.is(JOIN) && last.isUniform() && isAffine(first.operand(0))) {
      OptionalLong amount = specializer.fix(last);
      return amount.isEmpty() ? e : e.with(List.of(first, last.like(amount.getAsLong())));
    }
    boolean isNarrow = e.sort() == Sort.I32 || e.sort() == Sort.BOOL;
    if (!isNarrow || e.operands().size() > 2 || !isAffine(first) || !isAffine(last)) {
      return e;
    }
    Affine a = affine(first);
    Affine b = affine(last);
    Expression result = a == null || b == null ? null : operation(e, a, b);
    return result == null ? e : result;
  }

  /** The mask that a truth value comes from, if it needs no work in the lanes. */
  private static @Nullable Expression maskOf(Expression truth) {
    return truth.isUniform()
        ? truth.select(Expression.ofLong(-1), Expression.ofLong(0))
        : truth.is(LANE_BIT) ? truth.operand(0) : null;
  }

  private Expression laneBit(Expression e, Expression mask) {
    if (mask.is(BALLOT)
        || mask.equals(specializer.lanes())
        || Masks.narrows(specializer.active(), mask)) {
      return mask.is(BALLOT) ? mask.operand(0) : Expression.TRUE;
    }
    if (mask.is(SELECT)) {
      Expression a = specializer.settle(mask.operand(1).laneBit());
      Expression b = specializer.settle(mask.operand(2).laneBit());
      return a.isUniform() && b.isUniform() ? mask.operand(0).select(a, b) : e;
    }
    return mask.hasBallot() && (mask.is(AND) || mask.is(OR) || mask.is(XOR))
        ? Expression.apply(
            mask.operator(), Sort.BOOL, mask.operand(0).laneBit(), mask.operand(1).laneBit())
        : e;
  }

  /** The bits that may be set in a lane's value, whatever the wave. */
  static int possibleBits(Expression e, int lane) {
    if (isFixed(e)) {
      return (int) plain(e).base.value() + plain(e).at(lane);
    }
    if (!(e.is(SHIFT_LEFT) || e.is(AND)) || !isFixed(e.operand(1))) {
      return -1;
    }
    return (int)
        e.compute(possibleBits(e.operand(0), lane), possibleBits(e.operand(1), lane), 0, 0);
  }

  /** Whether each lane's value is a constant. */
  static boolean isFixed(Expression e) {
    return isPlain(e) && plain(e).base.is(CONSTANT);
  }

  /** Whether {@link #affine} is worth a try. */
  private static boolean isAffine(Expression e) {
    return e.sort() == Sort.I32
        && (e.isUniform()
            || e.is(PATTERNED)
            || (e.is(SELECT)
                && maskOf(e.operand(0)) != null
                && isPlain(e.operand(1))
                && isPlain(e.operand(2))));
  }

  private static boolean isPlain(Expression e) {
    return e.isUniform() || e.is(PATTERNED);
  }

  @Nullable Affine affine(Expression e) {
    if (!isAffine(e)) {
      return null;
    }
    if (isPlain(e)) {
      return plain(e);
    }
    return choose(e.operand(0), plain(e.operand(1)), plain(e.operand(2)));
  }

  private static Affine plain(Expression e) {
    return e.isUniform()
        ? new Affine(e, Pattern.UNIFORM)
        : new Affine(e.operand(0), e.detail(Pattern.class));
  }

  private @Nullable Affine choose(Expression truth, Affine a, Affine b) {
    Expression condition = truth;
    if (!truth.isUniform()) {
      Expression chosen = truth.operand(0).and(specializer.active());
      if (!specializer.assume(chosen.eq(0).or(chosen.eq(specializer.active())))) {
        return null;
      }
      condition = chosen.ne(0);
    }
    if (a.pattern.equals(b.pattern)) {
      return new Affine(condition.select(a.base, b.base), a.pattern);
    }
    OptionalLong outcome = specializer.fix(condition);
    return outcome.isEmpty() ? null : outcome.getAsLong() != 0 ? a : b;
  }

  private @Nullable Expression operation(Expression e, Affine a, Affine b) {
    if (a.isUniform() && b.isUniform()) {
      return e.with(List.of(a.base, b.base).subList(0, e.operands().size()));
    }
    if (a.base.is(CONSTANT) && b.base.is(CONSTANT)) {
      return fold(e, a, b);
    }
    if (e.is(EQUAL) || e.is(LESS) || e.is(BELOW)) {
      return compare(e.operator(), a, b);
    }
    Affine result =
        switch (e.operator()) {
          case ADD -> Affine.of(a.base.plus(b.base), lane -> a.at(lane) + b.at(lane));
          case SUBTRACT -> Affine.of(a.base.minus(b.base), lane -> a.at(lane) - b.at(lane));
          case MULTIPLY ->
              a.isUniform() ? withFixed(a, by -> scale(b, by)) : withFixed(b, by -> scale(a, by));
          case MULTIPLY_HIGH -> a.isUniform() ? productHigh(b, a) : productHigh(a, b);
          case SHIFT_LEFT -> withFixed(b, amount -> scale(a, 1 << amount));
          case SHIFT_RIGHT, SHIFT_RIGHT_SIGNED ->
              withFixed(b, amount -> shiftRight(e.operator(), a, amount & 31));
          case AND, OR, XOR -> a.isUniform() ? logic(e, b, a) : logic(e, a, b);
          case MINIMUM, MAXIMUM -> {
            Expression less = compare(LESS, a, b);
            yield less == null ? null : e.is(MINIMUM) ? choose(less, a, b) : choose(less, b, a);
          }
          default -> null;
        };
    return result == null ? null : result.value();
  }

  private static Expression fold(Expression e, Affine a, Affine b) {
    IntUnaryOperator values =
        lane ->
            (int)
                e.compute(
                    (int) a.base.value() + a.at(lane), (int) b.base.value() + b.at(lane), 0, 0);
    if (e.sort() == Sort.I32) {
      return Affine.of(Expression.ZERO, values).value();
    }
    long mask = 0;
    for (int lane = 0; lane < Wave.LANES; lane++) {
      mask |= values.applyAsInt(lane) & 1L << lane;
    }
    return Expression.ofLong(mask).laneBit();
  }

  private @Nullable Affine withFixed(Affine operand, IntFunction<@Nullable Affine> rule) {
    OptionalLong value = operand.isUniform() ? specializer.fix(operand.base) : OptionalLong.empty();
    return value.isEmpty() ? null : rule.apply((int) value.getAsLong());
  }

  private static Affine scale(Affine a, int factor) {
    return Affine.of(a.base.times(factor), lane -> a.at(lane) * factor);
  }

  /** The least and the greatest offset of a pattern, among some lanes. */
  private record Bounds(Expression lowest, Expression highest) {}

  /**
   * Assumes something of a pattern's bounds, and returns those for which it holds. The bounds of
   * all 64 lanes are constants, so they are tried before those of the active lanes.
   */
  private @Nullable Bounds assume(Pattern pattern, Function<Bounds, Expression> condition) {
    if (!pattern.isCompact()) {
      return null;
    }
    Bounds all = new Bounds(Expression.ZERO, Expression.of((int) pattern.span()));
    if (specializer.assume(condition.apply(all))) {
      return all;
    }
    Bounds active = new Bounds(bound(pattern, false), bound(pattern, true));
    return !active.equals(all) && specializer.assume(condition.apply(active)) ? active : null;
  }

  private Expression bound(Pattern pattern, boolean isUpper) {
    return pattern.span() == 0
        ? Expression.ZERO
        : Expression.call(Sort.I32, new Bound(pattern, isUpper), specializer.active());
  }

  /** A record, so that equal calls are made once. */
  private record Bound(Pattern pattern, boolean isUpper) implements Expression.Function {
    @Override
    public long apply(long lanes, long b, long c, long d) {
      return isUpper ? pattern.highest(lanes) : pattern.lowest(lanes);
    }
  }

  /** A 64-bit base that gives the active lanes their values without wrapping around, if any. */
  @Nullable Expression widen(Affine a, boolean signed) {
    Operator less = signed ? LESS : BELOW;
    Bounds bounds =
        assume(a.pattern, b -> Expression.apply(less, Sort.BOOL, a.greatest(b), a.least(b)).not());
    return bounds == null
        ? null
        : (signed ? a.least(bounds).signExtend() : a.least(bounds).zeroExtend())
            .minus(bounds.lowest.zeroExtend());
  }

  /** What a function gives in all active lanes, if it gives the same for the least and greatest. */
  private @Nullable Expression common(Affine a, UnaryOperator<Expression> function) {
    Bounds bounds =
        assume(a.pattern, b -> function.apply(a.least(b)).eq(function.apply(a.greatest(b))));
    return bounds == null ? null : function.apply(a.least(bounds));
  }

  private @Nullable Affine productHigh(Affine a, Affine factor) {
    Expression high = factor.isUniform() ? common(a, x -> x.timesHigh(factor.base)) : null;
    return high != null && widen(a, false) != null ? new Affine(high, Pattern.UNIFORM) : null;
  }

  private @Nullable Affine shiftRight(Operator shift, Affine a, int amount) {
    Expression upper =
        amount > FEW_BITS
            ? common(a, x -> Expression.apply(shift, Sort.I32, x, Expression.of(amount)))
            : null;
    if (upper != null) {
      return new Affine(upper, Pattern.UNIFORM);
    }
    // What the base loses can carry into the rest only together with what the offsets lose.
    int lost = (1 << amount) - 1;
    int reach = lost & (isDisjoint(a) ? a.bits() : -Integer.lowestOneBit(a.bits()));
    OptionalLong low = specializer.fix(a.base.and(reach));
    Expression wide = low.isEmpty() ? null : widen(a, shift == SHIFT_RIGHT_SIGNED);
    return wide == null || (isDisjoint(a) && low.getAsLong() != 0)
        ? null
        : Affine.of(
            wide.ashr(amount).low(), lane -> (int) ((low.getAsLong() + a.at(lane)) >> amount));
  }

  /** Whether the sample's base has none of the offsets' bits, so that adding them never carries. */
  private boolean isDisjoint(Affine a) {
    return a.pattern.isCompact() && (specializer.sample.of(a.base) & a.bits()) == 0;
  }

  private @Nullable Affine logic(Expression e, Affine a, Affine b) {
    if (e.is(XOR) && b.isUniform() && b.base.isConstant(-1)) {
      return Affine.of(a.base.not(), lane -> -a.at(lane));
    }
    int mask = (int) specializer.sample.of(b.base);
    boolean isField = e.is(AND) && b.isUniform() && (isLowMask(mask) || isLowMask(~mask));
    if (isField && (b.base.is(CONSTANT) || !isDisjoint(a))) {
      Affine field = withFixed(b, _ -> field(a, mask));
      if (field != null) {
        return field;
      }
    }
    if (!isDisjoint(a) || !isDisjoint(b)) {
      return null;
    }
    int varying = a.bits() | b.bits();
    OptionalLong x = specializer.fix(a.base.and(varying));
    OptionalLong y = x.isEmpty() ? x : specializer.fix(b.base.and(varying));
    return y.isEmpty()
        ? null
        : Affine.of(
            e.with(List.of(a.base, b.base)).and(~varying),
            lane -> (int) e.compute(x.getAsLong() | a.at(lane), y.getAsLong() | b.at(lane), 0, 0));
  }

  private static boolean isLowMask(int mask) {
    return mask > 0 && (mask & (mask + 1)) == 0;
  }

  /** The bits below some bit, or those from it up. */
  private @Nullable Affine field(Affine a, int mask) {
    int below = mask < 0 ? ~mask : mask;
    int reach = below & -Integer.lowestOneBit(a.bits());
    if (Integer.bitCount(reach) > FEW_BITS) {
      Expression upper = common(a, x -> x.and(~below));
      return upper == null
          ? null
          : mask < 0
              ? new Affine(upper, Pattern.UNIFORM)
              : new Affine(a.base.minus(upper), a.pattern);
    }
    OptionalLong low = specializer.fix(a.base.and(reach));
    return low.isEmpty()
        ? null
        : Affine.of(a.base.and(mask & ~reach), lane -> ((int) low.getAsLong() + a.at(lane)) & mask);
  }

  /** Each lane holds its offset of the difference against one uniform limit. */
  private @Nullable Expression compare(Operator comparison, Affine a, Affine b) {
    Pattern.Split difference = Pattern.split(lane -> a.at(lane) - b.at(lane));
    Pattern offsets = difference.pattern();
    if (!offsets.isCompact()) {
      return null;
    }
    if (comparison == EQUAL) {
      Expression limit = b.base.minus(a.base).minus(difference.base()).zeroExtend();
      Ranks ranks = new Ranks(offsets);
      return offsets.span() == 0
          ? limit.eq(0)
          : ranks.below(limit.plus(1)).xor(ranks.below(limit)).laneBit();
    }
    Expression x = widen(a, comparison == LESS);
    Expression y = x == null ? null : widen(b, comparison == LESS);
    if (x == null || y == null) {
      return null;
    }
    Expression limit = y.minus(x).minus(difference.base());
    Bounds alike =
        assume(
            offsets,
            ends ->
                ends.lowest.zeroExtend().lt(limit).xor(ends.highest.zeroExtend().lt(limit)).not());
    return alike != null
        ? alike.highest.zeroExtend().lt(limit)
        : new Ranks(offsets).below(limit).laneBit();
  }
}
