package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.integer.ShiftRightNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The low bits of an integer. To a type that is promoted, this is glue. */
public abstract class TruncateNode extends UnaryNode {
  @Specialization
  long narrow(long x) {
    return wrap(x);
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x) {
    return wrap(x);
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.field(0, bits());
  }

  @Override
  public boolean isWellTyped() {
    return type().isInteger()
        && x().type().isInteger()
        && x().bits() > bits()
        && x().type().lanes() == type().lanes();
  }

  @Override
  public boolean isGlue() {
    return !type().isVector() && bits() > 1 && type() != type().container();
  }

  @Override
  public Action action(ActionTable table) {
    return Action.EXPAND;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).resize(bits());
  }

  @Override
  protected int signBits(int lane, int depth) {
    return x().signBits(lane, depth) - (x().bits() - bits());
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded;
  }

  @Override
  protected boolean isUndefined(int lane, int depth) {
    return allUndefined(lane, depth);
  }

  @Rule(
      name = "demanded.trunc-of-srl",
      identity = "trunc(x >> k) = trunc x >> k, if the bits that cross are zero or not demanded")
  @Nullable Value ofShift(Builder b) {
    if (type() != ValueType.I32
        || !x().type().isNarrow()
        || !x().hasOneUse()
        || !(x().node() instanceof ShiftRightNode shift)
        || shift.constantAmount() < 0
        || shift.constantAmount() >= bits()) {
      return null;
    }
    long crossing = (shift.x().knownBits().maximum() & ~type().mask()) >>> shift.constantAmount();
    return (crossing & result().demandedBits()) == 0
        ? b.shiftRight(b.truncate(shift.x(), type()), shift.y())
        : null;
  }

  @Rule(name = "trunc.of-resize", identity = "trunc(ext x) = x at the new width")
  @Nullable Value ofResize(Builder b) {
    if (x().node() instanceof ExtendNode inner) {
      return b.resize(inner.extension(), inner.x(), type());
    }
    return x().node() instanceof TruncateNode ? b.truncate(x(), type()) : null;
  }

  @Rule(on = Request.PROMOTE, name = "trunc.promote", identity = "trunc x = trunc(anyext x)")
  @Nullable Value promote(Builder b) {
    return b.truncate(b.promote(Extension.ANY, x()), type());
  }

  @Rule(on = Request.SPLIT, name = "trunc.split", identity = "trunc x = trunc(low x)")
  Value split(Builder b) {
    return b.truncate(b.low(x()), type());
  }

  @Rule(on = Request.EXPAND, name = "trunc.to-boolean", identity = "trunc x to i1 = (x & 1) != 0")
  @Nullable Value toBoolean(Builder b) {
    return bits() == 1 ? b.compare(Condition.NE, b.and(x(), 1), 0) : null;
  }
}
