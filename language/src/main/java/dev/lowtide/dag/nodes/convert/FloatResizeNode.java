package dev.lowtide.dag.nodes.convert;

import dev.lowtide.dag.nodes.UnaryNode;

/** A conversion between float types. */
public abstract class FloatResizeNode extends UnaryNode {
  @Override
  public final boolean isWellTyped() {
    return type().isFloat() && x().type().isFloat() && type() != x().type();
  }

  @Override
  protected final boolean widensExactly() {
    return false;
  }
}
