package dev.lowtide.nodes;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Its operand, but the same for every user even if that is undefined. */
public abstract class FreezeNode extends UnaryNode implements Piecewise {
  @Specialization
  Object freeze(Object x) {
    return x;
  }

  @Override
  public Value onPart(Builder b, BiFunction<Builder, Value, Value> part) {
    return b.apply(blank(), part.apply(b, x()));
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

  /** Expansions only pass undefined values on, and a register holds one value for all readers. */
  @Rule(
      on = Request.EXPAND,
      name = "freeze.drop",
      identity = "once types are legal, a computed value is one value")
  Value drop(Builder b) {
    return x().isUndefined() ? b.constant(type(), 0) : x();
  }

  @Override
  public Action action(ActionTable table) {
    return Action.EXPAND;
  }
}
