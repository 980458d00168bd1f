package dev.lowtide.nodes;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import org.jspecify.annotations.Nullable;

/** An operation on two integers of its result's type. */
public abstract class IntegerBinaryNode extends BinaryNode {
  /** How the operands must be extended for the low bits of the result to stay the same. */
  protected Extension extension() {
    return Extension.ANY;
  }

  protected boolean associates() {
    return false;
  }

  @Override
  public boolean isWellTyped() {
    return type().isInteger() && super.isWellTyped();
  }

  @Rule(on = Request.PROMOTE, name = "integer.promote", identity = "x op y = trunc(ext x op ext y)")
  final Value promote(Builder b) {
    return b.truncate(again(b, type().container(), x -> b.promote(extension(), x)), type());
  }

  @Rule(name = "reassociate.constants", identity = "(x op c) op d = x op (c op d)")
  final @Nullable Value gatherConstants(Builder b) {
    if (associates()
        && y().isConstant()
        && x().node().operation() == operation()
        && x().node().operand(1).isConstant()) {
      return b.apply(blank(), x().node().operand(0), b.apply(blank(), x().node().operand(1), y()));
    }
    return null;
  }
}
