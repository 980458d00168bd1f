package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** Widens an integer with copies of its sign bit. */
public abstract class SignExtendNode extends ExtendNode {
  @Specialization(guards = "isNarrow()")
  long narrow(long x) {
    return wrap(signed(x));
  }

  @Specialization(guards = "!isNarrow()")
  @TruffleBoundary
  Object wide(Object x) {
    return wrap(number(true, x));
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.resize(true, bits());
  }

  @Override
  public Extension extension() {
    return Extension.SIGN;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).signExtend(bits());
  }

  @Override
  protected int signBits(int lane, int depth) {
    return x().signBits(lane, depth) + bits() - x().bits();
  }

  @Rule(name = "sext.non-negative", identity = "sext x = zext x if x is not negative")
  @Nullable Value nonNegative(Builder b) {
    return x().knownBits().isNonNegative() ? b.zeroExtend(x(), type()) : null;
  }
}
