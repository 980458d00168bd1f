package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The element at an i32 index. An index past the end gives junk. */
public final class ExtractElementNode extends PureNode {
  public Value vector() {
    return operand(0);
  }

  public Value index() {
    return operand(1);
  }

  @Override
  protected boolean evaluatesInline() {
    return true;
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    long index = (Long) inputs[1];
    return index < vector().type().lanes()
        ? ((Object[]) inputs[0])[(int) index]
        : junk(type(), index);
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    Bits element = open;
    for (int lane = 0; lane < vector().type().lanes(); lane++) {
      element = inputs.get(1).is(lane).choose(inputs.get(0).element(lane, bits()), element);
    }
    return element;
  }

  @Override
  public boolean isWellTyped() {
    return vector().type().isVector()
        && vector().type().element() == type()
        && index().type() == ValueType.I32;
  }

  @Override
  public Action action(ActionTable table) {
    return index().isConstant() ? Action.LEGAL : Action.EXPAND;
  }

  /** The index if it is a constant within the vector, else -1. */
  public int fixedLane() {
    return index().isConstant() && index().longValue() < vector().type().lanes()
        ? (int) index().longValue()
        : -1;
  }

  @Override
  public boolean removesGlue() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return fixedLane() < 0 ? KnownBits.unknown(bits()) : vector().knownBits(fixedLane(), depth);
  }

  @Override
  protected int signBits(int lane, int depth) {
    return fixedLane() < 0 ? 1 : vector().signBits(fixedLane(), depth);
  }

  @Override
  protected boolean isUndefined(int lane, int depth) {
    return fixedLane() >= 0 && vector().isUndefined(fixedLane(), depth);
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 0 ? demanded : -1L;
  }

  @Override
  public long demandedElements(int operand, long demanded) {
    return fixedLane() < 0 ? -1L : 1L << fixedLane();
  }

  @Rule(
      name = "elements.extract",
      identity = "an element that was only moved may be taken from where it was")
  @Nullable Value fromSource(Builder b) {
    return fixedLane() >= 0 && vector().node() instanceof PermuteNode moved && moved.isFixed()
        ? moved.element(b, fixedLane())
        : null;
  }

  @Rule(
      on = Request.UNGLUE,
      name = "extract.of-glue",
      identity = "element i of build_vector is its operand i")
  @Nullable Value ofGlue(Builder b) {
    if (!index().isConstant()) {
      return null;
    }
    if (index().longValue() >= vector().type().lanes()) {
      return b.constant(type(), 0);
    }
    return vector().isUndefined() || vector().node() instanceof BuildVectorNode
        ? b.element(vector(), (int) index().longValue())
        : null;
  }

  @Rule(
      on = Request.SCALARIZE,
      name = "extract.dynamic",
      identity = "v[i] = i == 0 ? v[0] : i == 1 ? v[1] : ...")
  @Nullable Value dynamic(Builder b) {
    if (index().isConstant()) {
      return null;
    }
    Value chosen = b.element(vector(), 0);
    for (int lane = 1; lane < vector().type().lanes(); lane++) {
      chosen = b.select(b.compare(Condition.EQ, index(), lane), b.element(vector(), lane), chosen);
    }
    return chosen;
  }
}
