package dev.lowtide.dag.nodes.convert;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;

/** A conversion between float types. */
public abstract class FloatResizeNode extends UnaryNode {
  @Override
  public final boolean isWellTyped() {
    return type().isFloat() && x().type().isFloat() && type() != x().type();
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return floatResult(sort().convert(NEAREST_EVEN, operandSort(), floatInput(x)), open);
  }

  @Override
  protected final boolean widensExactly() {
    return false;
  }
}
