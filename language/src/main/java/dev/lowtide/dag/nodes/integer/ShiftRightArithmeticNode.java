package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A shift to the right that brings in copies of the sign bit. */
public abstract class ShiftRightArithmeticNode extends ShiftNode {
  @Specialization
  long narrow(long x, long amount) {
    return wrap(amount < bits() ? signed(x) >> amount : junk(x + amount));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, long amount) {
    return amount < bits()
        ? wrap(number(true, x).shiftRight((int) amount))
        : junk(type().element(), amount);
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return y.isBelow(bits()).choose(x.shiftRight(true, y), open);
  }

  @Override
  Extension extension() {
    return Extension.SIGN;
  }

  @Override
  Value shiftHalves(Builder b, Value amount, boolean halfOrMore) {
    Value high = b.shiftRightArithmetic(b.high(x()), amount);
    return halfOrMore
        ? b.pair(high, b.signMask(b.high(x())))
        : b.pair(b.funnelRight(b.high(x()), b.low(x()), amount), high);
  }

  @Override
  KnownBits shifted(KnownBits x, KnownBits amount) {
    return x.shiftRightArithmetic(amount);
  }

  @Override
  protected int signBits(int lane, int depth) {
    KnownBits amount = y().knownBits(lane, depth);
    return amount.maximum() < bits()
        ? Math.min(bits(), x().signBits(lane, depth) + (int) amount.ones())
        : 1;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    if (operand == 1 || uniformAmount() < 0) {
      return -1L;
    }
    return demanded << uniformAmount() | (demandsFill(demanded) ? 1L << (bits() - 1) : 0);
  }

  private boolean demandsFill(long demanded) {
    return (demanded & ~KnownBits.low(bits() - uniformAmount())) != 0;
  }

  @Rule(name = "sra.of-shl", identity = "(x << k) >> k extends the sign of the low bits")
  @Nullable Value ofShiftLeft(Builder b) {
    return constantAmount() > 0 && x().node() instanceof ShiftLeftNode left && left.y() == y()
        ? b.extendLow(Extension.SIGN, left.x(), bits() - constantAmount())
        : null;
  }

  @Rule(
      name = "demanded.sra-to-srl",
      identity = "if what comes in is zeros, or is not demanded, the shift may be logical")
  @Nullable Value toLogical(Builder b) {
    boolean alike =
        type().isNarrow()
            && constantAmount() > 0
            && (x().knownBits().isNonNegative() || !demandsFill(result().demandedBits()));
    return alike ? b.shiftRight(x(), y()) : null;
  }
}
