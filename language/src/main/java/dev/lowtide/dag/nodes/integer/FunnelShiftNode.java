package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One half of {@code high:low} after a shift by an i32 amount, which counts modulo the width. */
public abstract class FunnelShiftNode extends LanewiseNode {
  /** How far right the pair moves for its low half to be the result, given the reduced amount. */
  abstract int distance(int amount);

  /** The term of the result, given the pair and the reduced amount. */
  abstract Bits shifted(Bits both, Bits amount);

  public final Value high() {
    return operand(0);
  }

  public final Value low() {
    return operand(1);
  }

  public final Value amount() {
    return operand(2);
  }

  @Override
  protected boolean evaluatesInline() {
    return runsNarrow() && bits() <= Integer.SIZE;
  }

  @Override
  protected final Object evaluateLane(Object[] inputs) {
    if (bits() <= Integer.SIZE) {
      return wrap(
          ((Long) inputs[0] << bits() | (Long) inputs[1])
              >>> distance((int) ((Long) inputs[2] % bits())));
    }
    BigInteger both = Scalars.unsigned(inputs[0]).shiftLeft(bits()).or(Scalars.unsigned(inputs[1]));
    return wrap(both.shiftRight(distance((int) ((Long) inputs[2] % bits()))));
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    Bits amount = inputs.get(2);
    Bits reduced =
        Integer.bitCount(bits()) == 1
            ? amount.and(amount.constant(bits() - 1))
            : amount.remainder(false, amount.constant(bits()));
    return shifted(inputs.get(0).above(inputs.get(1)), reduced);
  }

  @Override
  public final boolean isWellTyped() {
    return operandsAre(type(), type(), type().withElement(ValueType.I32));
  }

  /** The amount modulo the width. */
  final Value reducedAmount(Builder b) {
    return Integer.bitCount(bits()) == 1
        ? b.and(amount(), bits() - 1)
        : b.remainder(false, amount(), b.i32(bits()));
  }

  /** The distance for a constant amount, else -1. */
  final int constantDistance() {
    return amount().isConstant() ? distance((int) (amount().longValue() % bits())) : -1;
  }

  @Override
  protected final KnownBits knownBits(int lane, int depth) {
    int distance = constantDistance();
    return distance <= 0 || distance == bits()
        ? KnownBits.unknown(bits())
        : high()
            .knownBits(lane, depth)
            .shiftLeft(bits() - distance)
            .or(low().knownBits(lane, depth).shiftRight(distance));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    if (operand == 2) {
      return Integer.bitCount(bits()) == 1 ? bits() - 1 : -1L;
    }
    int distance = constantDistance();
    if (bits() > Long.SIZE || distance <= 0 || distance == bits()) {
      return -1L;
    }
    return operand == 0 ? demanded >>> (bits() - distance) : demanded << distance;
  }

  @Rule(
      name = "funnel.trivial",
      identity =
          "with a whole half kept, or zeros coming in, a funnel shift is at most a plain shift")
  final @Nullable Value trivial(Builder b) {
    int distance = constantDistance();
    boolean plain =
        distance == 0 || distance == bits() || (distance > 0 && (high().is(0) || low().is(0)));
    return plain ? byConstant(b) : null;
  }

  @Rule(
      on = Request.EXPAND,
      name = "funnel.by-constant",
      identity = "high:low >> k = high << (n - k) | low >> k")
  final @Nullable Value byConstant(Builder b) {
    int distance = constantDistance();
    if (distance <= 0 || distance == bits()) {
      return distance < 0 ? null : distance == 0 ? low() : high();
    }
    if (high().is(0)
        || low().is(0)
        || !b.target().actions().isLegal(FunnelShiftRightNode.class, type())) {
      return b.or(b.shiftLeft(high(), bits() - distance), b.shiftRight(low(), distance));
    }
    return b.funnelRight(high(), low(), b.i32(distance));
  }
}
