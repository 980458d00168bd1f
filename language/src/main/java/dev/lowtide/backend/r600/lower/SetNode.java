package dev.lowtide.backend.r600.lower;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.term.Bits;

/**
 * A {@code SET*} instruction: all ones if the comparison holds (1.0 for a float result), else zero.
 */
public abstract class SetNode extends BinaryNode {

  private final Condition code;

  SetNode(Condition code) {
    this.code = code;
  }

  @Specialization
  long set(long x, long y) {
    return SetConditionNode.holds(code, x(), x, y) ? truth(type()) : 0;
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return SetConditionNode.holds(code, x(), x, y)
        .choose(open.constant(truth(type())), open.constant(0));
  }

  /** The bits of the hardware's true in a type. */
  static long truth(ValueType type) {
    return type.isFloat() ? Floats.encode(1, 32) : type.mask();
  }

  @Override
  public Condition attributes() {
    return code;
  }

  @Override
  public boolean isWellTyped() {
    return graph().target().actions().condition(code, x().type()) == Action.LEGAL
        && x().type() == y().type()
        && code.isFloat() == x().type().isFloat()
        && (code.isFloat() || type().isInteger());
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return new KnownBits(bits(), ~truth(type()), 0);
  }

  @Override
  protected int signBits(int lane, int depth) {
    return type().isFloat() ? 1 : bits();
  }
}
