package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.dag.nodes.Piecewise;
import dev.lowtide.dag.nodes.integer.XorNode;
import dev.lowtide.term.Bits;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One of two values, by an i1. A scalar condition may choose between vectors. */
public final class SelectNode extends LanewiseNode implements Piecewise {
  public Value condition() {
    return operand(0);
  }

  public Value ifTrue() {
    return operand(1);
  }

  public Value ifFalse() {
    return operand(2);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    if (runsNarrow()) {
      writeLong(frame, 0, readLong(frame, 0) != 0 ? readLong(frame, 1) : readLong(frame, 2));
    } else {
      super.run(frame, item);
    }
  }

  @Override
  protected Object evaluateLane(Object[] inputs) {
    return (Long) inputs[0] != 0 ? inputs[1] : inputs[2];
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    return inputs.get(0).choose(inputs.get(1), inputs.get(2));
  }

  @Override
  public boolean isWellTyped() {
    return operandsAre(ValueType.I1, type(), type())
        || operandsAre(type().withElement(ValueType.I1), type(), type());
  }

  @Override
  public Value onPart(Builder b, BiFunction<Builder, Value, Value> part) {
    return b.select(condition(), part.apply(b, ifTrue()), part.apply(b, ifFalse()));
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return ifTrue().knownBits(lane, depth).either(ifFalse().knownBits(lane, depth));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.min(ifTrue().signBits(lane, depth), ifFalse().signBits(lane, depth));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 0 ? -1L : demanded;
  }

  @Rule(
      name = "select.decided",
      identity = "with a constant condition, equal arms or an undefined arm, there is no choice")
  @Nullable Value decided(Builder b) {
    if (condition().isConstant()) {
      return condition().is(0) ? ifFalse() : ifTrue();
    }
    return ifTrue() == ifFalse() || ifFalse().isUndefined()
        ? ifTrue()
        : ifTrue().isUndefined() ? ifFalse() : null;
  }

  @Rule(name = "select.inverted", identity = "(not c) ? x : y = c ? y : x")
  @Nullable Value inverted(Builder b) {
    Value inverse = XorNode.inverted(condition());
    return inverse == null
        ? null
        : b.select(inverse, /* ifTrue= */ ifFalse(), /* ifFalse= */ ifTrue());
  }

  @Rule(
      name = "select.logic",
      identity = "between i1 values, with one constant, a choice is an and or an or")
  @Nullable Value logic(Builder b) {
    if (type() != ValueType.I1) {
      return null;
    }
    if (ifTrue().isConstant()) {
      return ifTrue().is(0) ? b.and(b.not(condition()), ifFalse()) : b.or(condition(), ifFalse());
    }
    if (ifFalse().isConstant()) {
      return ifFalse().is(0) ? b.and(condition(), ifTrue()) : b.or(b.not(condition()), ifTrue());
    }
    return null;
  }

  @Rule(name = "select.min-max", identity = "x < y ? x : y = min(x, y), on integers")
  @Nullable Value minMax(Builder b) {
    if (type() == ValueType.I32
        && condition().node() instanceof SetConditionNode test
        && !test.code().isEquality()) {
      if (test.x() == ifTrue() && test.y() == ifFalse()) {
        return b.minMax(test.code(), test.x(), test.y());
      }
      return test.x() == ifFalse() && test.y() == ifTrue()
          ? b.minMax(test.code().swapped(), test.x(), test.y())
          : null;
    }
    return null;
  }

  @Rule(
      on = Request.EXPAND,
      name = "select.expand",
      identity = "choose i1 values by logic, and floats by their bits")
  @Nullable Value expand(Builder b) {
    if (type() == ValueType.I1) {
      return b.or(b.and(condition(), ifTrue()), b.and(b.not(condition()), ifFalse()));
    }
    return type().isFloat() ? softenPieces(b) : null;
  }
}
