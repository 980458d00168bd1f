package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;

/** How far the first one lies from the top or the bottom of an i32; -1 if there is none. */
public abstract class FindBitNode extends UnaryNode {
  private final boolean fromTop;

  FindBitNode(boolean fromTop) {
    this.fromTop = fromTop;
  }

  @Specialization
  long find(long x) {
    return wrap(
        x == 0
            ? -1
            : fromTop ? Integer.numberOfLeadingZeros((int) x) : Long.numberOfTrailingZeros(x));
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.firstOne(fromTop, x.constant(-1));
  }

  public boolean isFromTop() {
    return fromTop;
  }

  @Override
  public Object attributes() {
    return fromTop ? "top" : "bottom";
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).ones() == 0
        ? KnownBits.unknown(bits())
        : KnownBits.atMost(bits(), 31);
  }

  /** The result is from -1 to 31. */
  @Override
  protected int signBits(int lane, int depth) {
    return bits() - 5;
  }
}
