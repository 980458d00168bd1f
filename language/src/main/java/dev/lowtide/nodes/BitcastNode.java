package dev.lowtide.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.WorkItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The same bits under another type. From an integer to an illegal float, this is glue. */
public final class BitcastNode extends PureNode {
  public Value x() {
    return operand(0);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    if (type().isNarrow() && x().type().isNarrow()) {
      writeLong(frame, 0, readLong(frame, 0));
    } else {
      super.run(frame, item);
    }
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    return Scalars.unpack(Scalars.pack(inputs[0], x().type()), type());
  }

  private boolean isScalar() {
    return !type().isVector() && !x().type().isVector();
  }

  @Override
  public boolean isWellTyped() {
    return x().type().totalBits() == type().totalBits();
  }

  @Override
  public boolean isGlue() {
    return isScalar() && type().isFloat();
  }

  @Override
  public Action action(ActionTable table) {
    return isScalar() ? Action.LEGAL : Action.EXPAND;
  }

  @Override
  protected KnownBits knownBits(int result, int depth) {
    return isScalar() ? x().knownBits(depth) : KnownBits.unknown(bits());
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return isScalar() ? demanded : -1L;
  }

  @Rule(
      on = Request.UNGLUE,
      name = "bitcast.of-glue",
      identity = "a bitcast and its inverse cancel")
  @Nullable Value ofGlue(Builder b) {
    boolean cancels = x().node() instanceof BitcastNode inner && inner.x().type() == type();
    return cancels || x().isUndefined() || (x().isConstant() && isScalar())
        ? b.bitcast(x(), type())
        : null;
  }

  @Rule(
      on = Request.SCALARIZE,
      name = "bitcast.regroup",
      identity = "element i holds the bits from i times its width on")
  Value regroup(Builder b) {
    return BitString.of(b, List.of(x())).read(0, type());
  }
}
