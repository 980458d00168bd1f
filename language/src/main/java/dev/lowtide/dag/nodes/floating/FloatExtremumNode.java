package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;

/**
 * IEEE 754's minimum or maximum, for which -0 is below +0. It either passes NaN on or avoids it.
 */
public abstract class FloatExtremumNode extends BinaryNode {
  private final boolean greater;
  private final boolean avoidsNan;

  FloatExtremumNode(boolean greater, boolean avoidsNan) {
    this.greater = greater;
    this.avoidsNan = avoidsNan;
  }

  @Specialization
  long pick(long x, long y) {
    double left = decode(avoidsNan && Double.isNaN(decode(x)) ? y : x);
    double right = decode(avoidsNan && Double.isNaN(decode(y)) ? x : y);
    return encode(greater ? Math.max(left, right) : Math.min(left, right));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    Bits left = floatInput(x);
    Bits right = floatInput(y);
    Bits ordered = sort().precedes(left, right).is(greater ? 0 : 1).choose(left, right);
    Bits unordered = avoidsNan ? sort().isNan(left).choose(right, left) : sort().quietNan();
    return floatResult(sort().areUnordered(left, right).choose(unordered, ordered), open);
  }

  @Override
  public Object attributes() {
    return (greater ? "max" : "min") + (avoidsNan ? " number" : "");
  }

  @Rule(
      on = Request.EXPAND,
      name = "extremum.expand",
      identity = "of equal numbers, the minimum has the or of their bits and the maximum the and")
  Value expand(Builder b) {
    Value merged =
        greater ? b.and(b.bitsOf(x()), b.bitsOf(y())) : b.or(b.bitsOf(x()), b.bitsOf(y()));
    Value number = b.apply(FloatMinMaxNodeGen.create(greater), x(), y());
    Value ordered =
        b.select(
            b.compare(Condition.FOEQ, x(), y()),
            b.floatMultiply(b.bitcast(merged, type()), 1),
            number);
    return avoidsNan
        ? ordered
        : b.select(
            b.compare(Condition.FUNO, x(), y()), b.floatConstant(type(), Double.NaN), ordered);
  }
}
