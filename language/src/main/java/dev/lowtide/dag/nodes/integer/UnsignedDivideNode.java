package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Unsigned division. */
public abstract class UnsignedDivideNode extends DivisionNode {
  @Specialization
  long narrow(long x, long y) {
    return wrap(y == 0 ? junk(x) : Long.divideUnsigned(x, y));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return y.signum() == 0 ? junk(type().element(), 0) : x.divide(y);
  }

  @Override
  public boolean isSigned() {
    return false;
  }

  @Override
  public boolean isRemainder() {
    return false;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return KnownBits.atMost(bits(), x().knownBits(lane, depth).maximum());
  }

  @Rule(name = "udiv.power-of-two", identity = "x / 2^k = x >> k")
  @Nullable Value powerOfTwo(Builder b) {
    return y().isConstant() && y().unsigned().bitCount() == 1
        ? b.shiftRight(x(), y().unsigned().getLowestSetBit())
        : null;
  }

  /** Granlund and Montgomery, "Division by invariant integers using multiplication". */
  @Rule(
      on = Request.EXPAND,
      name = "udiv.by-constant",
      identity = "x / d = x * ceil(2^k / d) >> k, if the rounding error times x stays below 2^k")
  @Nullable Value byConstant(Builder b) {
    if (!hasConstantDivisor()) {
      return null;
    }
    BigInteger divisor = y().unsigned();
    if (divisor.bitCount() == 1) {
      return powerOfTwo(b);
    }
    int spare = x().knownBits().leadingZeros();
    for (int shift = 0; ; shift++) {
      BigInteger power = BigInteger.ONE.shiftLeft(bits() + shift);
      BigInteger magic = power.divide(divisor).add(BigInteger.ONE);
      if (magic.multiply(divisor).subtract(power).bitLength() <= shift + spare) {
        Value high = b.multiplyHigh(false, x(), b.constant(type(), magic));
        // A multiplier with one bit too many adds x itself, halved so that the sum cannot wrap.
        return magic.bitLength() <= bits()
            ? b.shiftRight(high, shift)
            : b.shiftRight(b.add(b.shiftRight(b.subtract(x(), high), 1), high), shift - 1);
      }
    }
  }
}
