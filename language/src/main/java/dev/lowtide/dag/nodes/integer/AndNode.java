package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Bitwise and. */
public abstract class AndNode extends LogicNode {
  @Specialization
  long narrow(long x, long y) {
    return x & y;
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return x.and(y);
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.and(y);
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).and(y().knownBits(lane, depth));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    Value mask = operand == 0 ? y().uniformConstant() : null;
    return mask == null ? demanded : demanded & mask.longValue();
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    long cleared = demanded == 0 ? 0 : demanded & ~y().knownBits().ones();
    return cleared == 0 || (y().isConstant() && (cleared & x().knownBits().maximum()) == 0)
        ? x()
        : null;
  }

  @Rule(name = "and.redundant", identity = "x & y = x if y has every bit that x may have")
  @Nullable Value redundant(Builder b) {
    boolean covers =
        type().isNarrow() && (x().knownBits().maximum() & ~y().knownBits().ones()) == 0;
    return covers || x() == y() ? x() : null;
  }
}
