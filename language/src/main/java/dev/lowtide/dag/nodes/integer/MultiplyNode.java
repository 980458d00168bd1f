package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Wrapping multiplication. */
public abstract class MultiplyNode extends IntegerBinaryNode {
  @Specialization
  long narrow(long x, long y) {
    return wrap(x * y);
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return wrap(x.multiply(y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.multiply(y);
  }

  @Override
  protected boolean commutes() {
    return true;
  }

  @Override
  protected boolean associates() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).multiply(y().knownBits(lane, depth));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return x().signBits(lane, depth) + y().signBits(lane, depth) - bits() - 1;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return KnownBits.upTo(demanded);
  }

  @Override
  protected boolean isUndefined(int lane, int depth) {
    return allUndefined(lane, depth);
  }

  @Rule(name = "multiply.minus-one", identity = "x * -1 = 0 - x")
  @Nullable Value minusOne(Builder b) {
    return bits() > 1 && y().is(-1) ? b.negate(x()) : null;
  }

  @Rule(name = "multiply.zero", identity = "x * 0 = 0")
  @Nullable Value zero(Builder b) {
    return y().is(0) ? y() : null;
  }

  @Rule(name = "multiply.power-of-two", identity = "x * 2^k = x << k")
  @Nullable Value powerOfTwo(Builder b) {
    return y().isConstant() && y().unsigned().bitCount() == 1
        ? b.shiftLeft(x(), y().unsigned().getLowestSetBit())
        : null;
  }

  @Rule(
      on = Request.SPLIT,
      name = "multiply.split",
      identity = "(a:b) * (c:d) = (a*d + b*c + mulhi(b, d)):(b*d)")
  Value split(Builder b) {
    Value low = b.multiply(b.low(x()), b.low(y()));
    if (x().fitsSigned(bits() / 2) && y().fitsSigned(bits() / 2)) {
      return b.pair(low, b.multiplyHigh(true, b.low(x()), b.low(y())));
    }
    Value cross = b.add(b.multiply(b.high(x()), b.low(y())), b.multiply(b.low(x()), b.high(y())));
    return b.pair(low, b.add(b.multiplyHigh(false, b.low(x()), b.low(y())), cross));
  }
}
