package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.ExtendNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.convert.ZeroExtendNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A shift to the left. */
public abstract class ShiftLeftNode extends ShiftNode {
  @Specialization
  long narrow(long x, long amount) {
    return wrap(amount < bits() ? x << amount : junk(x + amount));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, long amount) {
    return amount < bits() ? wrap(x.shiftLeft((int) amount)) : junk(type().element(), amount);
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return y.isBelow(bits()).choose(x.shiftLeft(y), open);
  }

  @Override
  Extension extension() {
    return Extension.ANY;
  }

  @Override
  Value shiftHalves(Builder b, Value amount, boolean halfOrMore) {
    Value low = b.shiftLeft(b.low(x()), amount);
    return halfOrMore
        ? b.pair(b.constant(low.type(), 0), low)
        : b.pair(low, b.funnelLeft(b.high(x()), b.low(x()), amount));
  }

  @Override
  KnownBits shifted(KnownBits x, KnownBits amount) {
    return x.shiftLeft(amount);
  }

  @Override
  protected int signBits(int lane, int depth) {
    long most = y().knownBits(lane, depth).maximum();
    return most < bits() ? x().signBits(lane, depth) - (int) most : 1;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 1
        ? -1L
        : uniformAmount() < 0 ? KnownBits.upTo(demanded) : demanded >>> uniformAmount();
  }

  @Rule(
      name = "demanded.shl-of-extend",
      identity = "ext x << k = anyext(x << k), if only bits within x are demanded")
  @Nullable Value ofExtend(Builder b) {
    return type().isNarrow()
            && x().node() instanceof ExtendNode extend
            && extend.x().type() == ValueType.I32
            && constantAmount() >= 0
            && constantAmount() < Integer.SIZE
            && result().demandedBits() >>> Integer.SIZE == 0
        ? b.anyExtend(b.shiftLeft(extend.x(), y()), type())
        : null;
  }

  @Rule(
      name = "shl.of-sum",
      identity =
          "(x + c) << k = (x << k) + (c << k), where an addressing mode can take the constant")
  @Nullable Value ofSum(Builder b) {
    boolean isSum =
        x().node() instanceof AddNode || (x().node() instanceof OrNode or && or.isDisjoint());
    if (isSum && constantAmount() >= 0 && x().hasOneUse() && x().node().operand(1).isConstant()) {
      return b.add(
          b.shiftLeft(x().node().operand(0), y()), b.shiftLeft(x().node().operand(1), y()));
    }
    return null;
  }

  @Rule(name = "shl.narrow", identity = "zext x << k = zext(x << k), if no set bit is shifted out")
  @Nullable Value narrowOperand(Builder b) {
    if (x().node() instanceof ZeroExtendNode extend
        && constantAmount() >= 0
        && extend.x().bits() == 32
        && constantAmount() < 32) {
      return extend.x().fitsUnsigned(32 - constantAmount())
          ? b.zeroExtend(b.shiftLeft(extend.x(), y()), type())
          : null;
    }
    return null;
  }
}
