package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The remainder of unsigned division. */
public abstract class UnsignedRemainderNode extends DivisionNode {
  @Specialization
  long narrow(long x, long y) {
    return wrap(y == 0 ? junk(x) : Long.remainderUnsigned(x, y));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return y.signum() == 0 ? junk(type().element(), 0) : x.remainder(y);
  }

  @Override
  public boolean isSigned() {
    return false;
  }

  @Override
  public boolean isRemainder() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    int zeros =
        Math.max(
            x().knownBits(lane, depth).leadingZeros(), y().knownBits(lane, depth).leadingZeros());
    return KnownBits.atMost(bits(), KnownBits.low(bits() - zeros));
  }

  @Rule(name = "urem.power-of-two", identity = "x % 2^k = x & (2^k - 1)")
  @Nullable Value powerOfTwo(Builder b) {
    return y().isConstant() && y().unsigned().bitCount() == 1
        ? b.extendLow(Extension.ZERO, x(), y().unsigned().getLowestSetBit())
        : null;
  }
}
