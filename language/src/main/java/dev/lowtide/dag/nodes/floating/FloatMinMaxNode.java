package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.term.Bits;

/**
 * The lesser or greater of two floats, or the one that is no NaN. Of two zeros it may be either.
 */
public abstract class FloatMinMaxNode extends BinaryNode {
  private final boolean greater;

  FloatMinMaxNode(boolean greater) {
    this.greater = greater;
  }

  @Specialization
  long pick(long x, long y) {
    boolean first =
        Double.isNaN(decode(y)) || (greater ? decode(x) > decode(y) : decode(x) < decode(y));
    boolean equal = decode(x) == decode(y);
    return encode(decode(equal ? (greater ? x & y : x | y) : first ? x : y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    Bits left = floatInput(x);
    Bits right = floatInput(y);
    Bits isFirst = greater ? sort().isLess(right, left) : sort().isLess(left, right);
    Bits tie = left.sign().isEqualTo(open.sign()).choose(left, right);
    Bits number = sort().isNan(right).or(isFirst).choose(left, right);
    return floatResult(sort().isEqual(left, right).choose(tie, number), open);
  }

  public boolean isMaximum() {
    return greater;
  }

  @Override
  public Object attributes() {
    return greater ? "max" : "min";
  }

  @Override
  protected boolean commutes() {
    return true;
  }
}
