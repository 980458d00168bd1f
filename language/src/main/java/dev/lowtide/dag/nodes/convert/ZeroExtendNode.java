package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Scalars;
import dev.lowtide.term.Bits;

/** Widens an integer with zeros. */
public abstract class ZeroExtendNode extends ExtendNode {
  @Specialization(guards = "isNarrow()")
  long narrow(long x) {
    return x;
  }

  @Specialization(guards = "!isNarrow()")
  @TruffleBoundary
  Object wide(Object x) {
    return Scalars.unsigned(x);
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.resize(false, bits());
  }

  @Override
  public Extension extension() {
    return Extension.ZERO;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).zeroExtend(bits());
  }
}
