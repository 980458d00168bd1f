package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.math.BigInteger;

/** A shift to the right that brings in zeros. */
public abstract class ShiftRightNode extends ShiftNode {
  @Specialization
  long narrow(long x, long amount) {
    return amount < bits() ? x >>> amount : wrap(junk(x + amount));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, long amount) {
    return amount < bits() ? x.shiftRight((int) amount) : junk(type().element(), amount);
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return y.isBelow(bits()).choose(x.shiftRight(false, y), open);
  }

  @Override
  Extension extension() {
    return Extension.ZERO;
  }

  @Override
  Value shiftHalves(Builder b, Value amount, boolean halfOrMore) {
    Value high = b.shiftRight(b.high(x()), amount);
    return halfOrMore
        ? b.pair(high, b.constant(high.type(), 0))
        : b.pair(b.funnelRight(b.high(x()), b.low(x()), amount), high);
  }

  @Override
  KnownBits shifted(KnownBits x, KnownBits amount) {
    return x.shiftRight(amount);
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 1 || uniformAmount() < 0 ? -1L : demanded << uniformAmount();
  }
}
