package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.BinaryNode;

/** C's {@code pow}, for which IR promises no particular accuracy. */
public abstract class PowerNode extends BinaryNode {
  private final boolean approximate;

  PowerNode(boolean approximate) {
    this.approximate = approximate;
  }

  /** Java gives NaN for 1 to the NaN and for 1 or -1 to an infinity, where C gives 1. */
  @Specialization
  @TruffleBoundary
  long power(long x, long y) {
    boolean isOne = decode(x) == 1 || (decode(x) == -1 && Double.isInfinite(decode(y)));
    return encode(isOne ? 1 : StrictMath.pow(decode(x), decode(y)));
  }

  /** Whether the IR has {@code afn}. */
  @Override
  public Boolean attributes() {
    return approximate;
  }
}
