package dev.lowtide.dag.nodes.control;

import dev.lowtide.dag.Block;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.Piecewise;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The value that comes from whichever predecessor ran. */
public final class PhiNode extends MergeNode implements Piecewise {
  @Override
  public boolean isWellTyped() {
    return operandCount() == block().predecessors().size()
        && operands().stream().allMatch(x -> x.type() == type());
  }

  @Override
  public Value onPart(Builder b, BiFunction<Builder, Value, Value> part) {
    List<Value> parts = new ArrayList<>();
    for (int index = 0; index < operandCount(); index++) {
      parts.add(part.apply(b.in(block().predecessors().get(index)), operand(index)));
    }
    return b.make(blank(), List.of(parts.getFirst().type()), parts).result();
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    KnownBits known = operand(0).knownBits(lane, depth + 1);
    return operandCount() == 1 ? known : known.either(operand(1).knownBits(lane, depth + 1));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.min(
        operand(0).signBits(lane, depth + 1),
        operand(operandCount() - 1).signBits(lane, depth + 1));
  }

  /**
   * All is demanded of what goes round a loop. Otherwise a rule could rest on known bits that come,
   * by way of this phi, from the very bits that it changes.
   */
  @Override
  public long demandedBits(int operand, long demanded) {
    return isBackEdge(operand) ? -1L : demanded;
  }

  @Override
  public long demandedElements(int operand, long demanded) {
    return isBackEdge(operand) ? -1L : demanded;
  }

  private boolean isBackEdge(int operand) {
    return operand > 0 && block().predecessors().get(operand).index() >= block().index();
  }

  @Rule(on = Request.SCALARIZE, name = "phi.scalarize", identity = "phi(v, w)[i] = phi(v[i], w[i])")
  Value scalarize(Builder b) {
    return b.vector(type().lanes(), lane -> onPart(b, (at, x) -> at.element(x, lane)));
  }

  @Rule(
      name = "phi.same",
      identity = "phi(x, x) = phi(x, undef) = phi(x, itself) = x, if x comes before")
  @Nullable Value same(Builder b) {
    Value only = null;
    for (int index = 0; index < operandCount(); index++) {
      Value input = operand(index);
      if (input != only && input != result() && !input.isUndefined()) {
        if (only != null) {
          return null;
        }
        only = input;
      }
    }
    if (only == null) {
      return b.undefined(type());
    }
    Block source = only.node().block();
    return source != block() && source.isVisibleFrom(block()) ? only : null;
  }
}
