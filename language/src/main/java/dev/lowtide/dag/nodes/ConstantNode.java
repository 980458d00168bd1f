package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.List;

/** A scalar constant. */
public final class ConstantNode extends PureNode {
  private final BigInteger bits;
  private final long lowBits;

  ConstantNode(BigInteger bits) {
    this.bits = bits;
    this.lowBits = bits.longValue();
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    if (type().isNarrow()) {
      writeLong(frame, 0, lowBits);
    } else {
      write(frame, 0, bits);
    }
  }

  @Override
  public Runs runs() {
    return Runs.ONCE;
  }

  @Override
  protected long fixedBits() {
    return lowBits;
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    return Scalars.of(bits, type());
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return Bits.of(bits(), bits);
  }

  @Override
  protected BigInteger constantBits() {
    return bits;
  }

  @Override
  public Object attributes() {
    return bits;
  }

  @Override
  public boolean isWellTyped() {
    return !type().isVector() && bits.bitLength() <= bits();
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
    return KnownBits.constant(bits(), lowBits);
  }
}
