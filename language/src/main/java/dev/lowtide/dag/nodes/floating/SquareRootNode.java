package dev.lowtide.dag.nodes.floating;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/**
 * The square root. It runs correctly rounded; its lowering may use the error that the IR allows.
 */
public abstract class SquareRootNode extends UnaryNode {
  private final float ulps;

  SquareRootNode(float ulps) {
    this.ulps = ulps;
  }

  @Specialization
  long root(long x) {
    return encode(Math.sqrt(decode(x)));
  }

  /** One that may err has none. */
  @Override
  protected @Nullable Bits unaryTerm(Bits x, Bits open) {
    return ulps > 0 ? null : floatResult(sort().squareRoot(NEAREST_EVEN, floatInput(x)), open);
  }

  /** The error allowed, in units in the last place: 0 for none, infinity under {@code afn}. */
  @Override
  public Float attributes() {
    return ulps;
  }
}
