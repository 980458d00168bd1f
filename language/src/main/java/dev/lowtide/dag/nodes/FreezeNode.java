package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.PhiNode;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Its operand, but the same for every user even if that is undefined. */
public abstract class FreezeNode extends UnaryNode implements Piecewise {
  private static final int SEARCH_DEPTH = 6;

  @Specialization
  long narrow(long x) {
    return x;
  }

  @Specialization
  Object wide(BigInteger x) {
    return x;
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x;
  }

  @Override
  public Value onPart(Builder b, BiFunction<Builder, Value, Value> part) {
    return b.apply(blank(), part.apply(b, x()));
  }

  @Override
  protected boolean freezes() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth);
  }

  @Override
  protected int signBits(int lane, int depth) {
    return x().signBits(lane, depth);
  }

  @Rule(name = "freeze.undefined", identity = "freeze undef may be 0")
  @Nullable Value undefined(Builder b) {
    return x().isUndefined() ? b.constant(type(), 0) : null;
  }

  /**
   * Any other freeze stays to the end, where it is its operand's register. A later rule could find
   * that operand undefined, and then each user would choose a value of its own.
   */
  @Rule(
      on = Request.FINISH,
      name = "freeze.drop",
      identity = "what is computed from defined values is one value")
  @Nullable Value drop(Builder b) {
    return isDefined(x(), 0) ? x() : null;
  }

  private static boolean isDefined(Value value, int depth) {
    DagNode node = value.node();
    if (node instanceof LanewiseNode
        || node instanceof BitcastNode
        || (node instanceof ExtractElementNode extract && extract.fixedLane() >= 0)) {
      return depth < SEARCH_DEPTH
          && node.operands().stream().allMatch(operand -> isDefined(operand, depth + 1));
    }
    return value.isConstant() || !(node instanceof PureNode || node instanceof PhiNode);
  }

  /** A vector or a 64-bit integer is frozen in parts, which may be undefined one by one. */
  @Override
  public Action action(ActionTable table) {
    return type().isVector() || type() == ValueType.I64 ? Action.EXPAND : Action.LEGAL;
  }
}
