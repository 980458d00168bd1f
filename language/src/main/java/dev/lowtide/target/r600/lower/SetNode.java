package dev.lowtide.target.r600.lower;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.ValueType;
import dev.lowtide.nodes.BinaryNode;
import dev.lowtide.nodes.Floats;
import dev.lowtide.nodes.SetConditionNode;
import java.util.Set;

/**
 * A {@code SET*} instruction: all ones if the comparison holds (1.0 for a float result), else zero.
 */
public abstract class SetNode extends BinaryNode {
  /** The comparisons that the hardware has. */
  static final Set<Condition> CODES =
      Set.of(
          Condition.EQ,
          Condition.NE,
          Condition.SGT,
          Condition.SGE,
          Condition.UGT,
          Condition.UGE,
          Condition.FOEQ,
          Condition.FUNE,
          Condition.FOGT,
          Condition.FOGE);

  private final Condition code;

  SetNode(Condition code) {
    this.code = code;
  }

  @Specialization
  long set(long x, long y) {
    return SetConditionNode.holds(code, x(), x, y) ? truth(type()) : 0;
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
    return CODES.contains(code)
        && x().type() == y().type()
        && code.isFloat() == x().type().isFloat()
        && (code.isFloat() || type().isInteger());
  }

  @Override
  protected KnownBits knownBits(int result, int depth) {
    return new KnownBits(bits(), ~truth(type()), 0);
  }

  @Override
  protected int signBits(int result, int depth) {
    return type().isFloat() ? 1 : bits();
  }
}
