package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Signed division. */
public abstract class SignedDivideNode extends DivisionNode {
  @Specialization
  long narrow(long x, long y) {
    return wrap(y == 0 ? junk(x) : signed(x) / signed(y));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return y.signum() == 0
        ? junk(type().element(), 0)
        : wrap(number(true, x).divide(number(true, y)));
  }

  @Override
  public boolean isSigned() {
    return true;
  }

  @Override
  public boolean isRemainder() {
    return false;
  }

  /** Granlund and Montgomery, "Division by invariant integers using multiplication". */
  @Rule(
      on = Request.EXPAND,
      name = "sdiv.by-constant",
      identity = "x / d = floor(x * ceil(2^k / d) / 2^k), plus 1 if x is negative")
  @Nullable Value byConstant(Builder b) {
    if (!hasConstantDivisor()) {
      return null;
    }
    Value quotient = byPositive(b, y().signed().abs());
    return y().signed().signum() < 0 ? b.negate(quotient) : quotient;
  }

  private Value byPositive(Builder b, BigInteger divisor) {
    int shift = divisor.bitLength() - 1;
    if (divisor.bitCount() == 1) {
      return shift == 0
          ? x()
          : b.shiftRightArithmetic(
              b.add(x(), b.shiftRight(b.signMask(x()), bits() - shift)), shift);
    }
    // The multiplier has its top bit set, so a signed product lacks one x.
    BigInteger magic = BigInteger.ONE.shiftLeft(bits() + shift).divide(divisor).add(BigInteger.ONE);
    Value high = b.add(b.multiplyHigh(true, x(), b.constant(type(), magic)), x());
    return b.subtract(b.shiftRightArithmetic(high, shift), b.signMask(x()));
  }
}
