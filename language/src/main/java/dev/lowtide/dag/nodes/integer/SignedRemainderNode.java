package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import java.math.BigInteger;

/** The remainder of signed division, with the sign of the dividend. */
public abstract class SignedRemainderNode extends DivisionNode {
  @Specialization
  long narrow(long x, long y) {
    return wrap(y == 0 ? junk(x) : signed(x) % signed(y));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return y.signum() == 0
        ? junk(type().element(), 0)
        : wrap(number(true, x).remainder(number(true, y)));
  }

  @Override
  public boolean isSigned() {
    return true;
  }

  @Override
  public boolean isRemainder() {
    return true;
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.max(x().signBits(lane, depth), y().signBits(lane, depth));
  }
}
