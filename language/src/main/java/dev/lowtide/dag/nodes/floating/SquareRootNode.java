package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.UnaryNode;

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

  /** The error allowed, in units in the last place: 0 for none, infinity under {@code afn}. */
  @Override
  public Float attributes() {
    return ulps;
  }
}
