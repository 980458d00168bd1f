package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.Piecewise;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A bitwise operation. */
public abstract class LogicNode extends IntegerBinaryNode implements Piecewise {
  @Override
  protected final boolean commutes() {
    return true;
  }

  @Override
  protected final boolean associates() {
    return true;
  }

  @Override
  public final Value onPart(Builder b, BiFunction<Builder, Value, Value> part) {
    return b.apply(blank(), part.apply(b, x()), part.apply(b, y()));
  }

  @Override
  protected final int signBits(int lane, int depth) {
    return Math.min(x().signBits(lane, depth), y().signBits(lane, depth));
  }

  @Override
  protected final boolean isUndefined(int lane, int depth) {
    return allUndefined(lane, depth);
  }

  /** Whether the second operand is a mask whose bits that are not demanded may be chosen. */
  public boolean hasFreeConstant() {
    return hasNarrowConstant();
  }

  /** For or and xor: an operand in whose demanded bits the other one is zero. */
  final @Nullable Value unchangedOperand(long demanded) {
    if (demanded == 0 || (demanded & y().knownBits().maximum()) == 0) {
      return x();
    }
    return (demanded & x().knownBits().maximum()) == 0 ? y() : null;
  }

  @Rule(name = "logic.known", identity = "a value whose bits are all known is a constant")
  final @Nullable Value known(Builder b) {
    return knownConstant(b);
  }

  @Rule(
      name = "demanded.logic-constant",
      identity = "the bits of a mask that are not demanded may be whatever the target likes")
  final @Nullable Value preferredConstant(Builder b) {
    return mayPreferAnotherConstant(b) && hasFreeConstant()
        ? withPreferredConstant(b, result().demandedBits())
        : null;
  }
}
