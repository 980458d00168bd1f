package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BasicBuilder;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.integer.ShiftLeftNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Glue: the low or the high half of an integer. */
public abstract class HalfNode extends UnaryNode {
  private final boolean high;

  HalfNode(boolean high) {
    this.high = high;
  }

  static Value of(BasicBuilder b, Value whole, boolean high) {
    ValueType half = whole.type().half();
    if (whole.node() instanceof PairNode pair) {
      return high ? pair.y() : pair.x();
    }
    if (whole.isConstant()) {
      return b.constant(half, whole.unsigned().shiftRight(high ? half.bits() : 0));
    }
    return whole.isUndefined() ? b.undefined(half) : b.make(HalfNodeGen.create(high), half, whole);
  }

  @Specialization
  long narrow(long x) {
    return wrap(x >>> offset());
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x) {
    return wrap(x.shiftRight(offset()));
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.field(offset(), bits());
  }

  private int offset() {
    return high ? bits() : 0;
  }

  public boolean isHigh() {
    return high;
  }

  @Override
  public Object attributes() {
    return high ? "high" : "low";
  }

  @Override
  public boolean isWellTyped() {
    return operandsAre(ValueType.integer(2 * bits()));
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  @Override
  public boolean removesGlue() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().type().isNarrow()
        ? x().knownBits(lane, depth).shiftRight(offset()).resize(bits())
        : KnownBits.unknown(bits());
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.min(bits(), x().signBits(lane, depth) - bits() + offset());
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded << offset();
  }

  @Rule(on = Request.UNGLUE, name = "half.of-glue", identity = "low(h:l) = l and high(h:l) = h")
  @Nullable Value ofGlue(Builder b) {
    return x().isConstant() || x().isUndefined() || x().node() instanceof PairNode
        ? of(b, x(), high)
        : null;
  }

  @Rule(name = "half.of-shift", identity = "low(x << k) = low(x) << k, below half the width")
  @Nullable Value ofShift(Builder b) {
    return !high
            && x().hasOneUse()
            && x().node() instanceof ShiftLeftNode shift
            && shift.y().knownBits().maximum() < bits()
        ? b.shiftLeft(b.low(shift.x()), shift.y())
        : null;
  }
}
