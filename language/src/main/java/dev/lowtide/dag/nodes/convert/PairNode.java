package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.integer.ShiftRightArithmeticNode;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** Glue: an integer made of its low and its high half. */
public abstract class PairNode extends BinaryNode {
  @Idempotent
  final boolean isNarrow() {
    return bits() <= Long.SIZE;
  }

  @Specialization(guards = "isNarrow()")
  long narrow(long low, long high) {
    return high << x().bits() | low;
  }

  @Specialization(guards = "!isNarrow()")
  @TruffleBoundary
  Object wide(Object low, Object high) {
    return Scalars.unsigned(high).shiftLeft(x().bits()).or(Scalars.unsigned(low));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return y.above(x);
  }

  @Override
  public boolean isWellTyped() {
    return type().isInteger() && operandsAre(type().half(), type().half());
  }

  @Override
  public boolean isGlue() {
    return true;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth)
        .zeroExtend(bits())
        .or(y().knownBits(lane, depth).resize(bits()).shiftLeft(x().bits()));
  }

  @Override
  protected int signBits(int lane, int depth) {
    boolean extendsLow =
        y().node() instanceof ShiftRightArithmeticNode sign
            && sign.x() == x()
            && sign.constantAmount() == x().bits() - 1;
    return extendsLow ? x().bits() + x().signBits(lane, depth) : y().signBits(lane, depth);
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return type().isNarrow() ? demanded >>> (operand * x().bits()) : -1L;
  }

  @Rule(name = "pair.of-halves", identity = "high(x):low(x) = x")
  @Nullable Value ofHalves(Builder b) {
    return x().node() instanceof HalfNode low
            && y().node() instanceof HalfNode high
            && !low.isHigh()
            && high.isHigh()
            && low.x() == high.x()
        ? low.x()
        : null;
  }
}
