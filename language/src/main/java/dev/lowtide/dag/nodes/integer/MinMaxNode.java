package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.math.BigInteger;

/** The lesser or the greater of two integers. */
public abstract class MinMaxNode extends IntegerBinaryNode {
  private final Condition code;

  MinMaxNode(boolean signed, boolean greater) {
    Condition less = signed ? Condition.SLT : Condition.ULT;
    code = greater ? less.swapped() : less;
  }

  @Specialization
  long narrow(long x, long y) {
    return code.holds(
            code.isSigned() ? Long.compare(signed(x), signed(y)) : Long.compareUnsigned(x, y))
        ? x
        : y;
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return code.holds(number(code.isSigned(), x).compareTo(number(code.isSigned(), y))) ? x : y;
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return (code.holds(1) ? y.isLessThan(code.isSigned(), x) : x.isLessThan(code.isSigned(), y))
        .choose(x, y);
  }

  /** The strict comparison that picks the first operand. */
  @Override
  public Condition attributes() {
    return code;
  }

  @Override
  protected Extension extension() {
    return Extension.of(code.isSigned());
  }

  @Override
  protected boolean commutes() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    KnownBits left = x().knownBits(lane, depth);
    KnownBits right = y().knownBits(lane, depth);
    KnownBits either = left.either(right);
    boolean isUnsigned = !code.isSigned() || either.isNonNegative();
    // The lesser has the leading zeros of both, and the signed greater the clear sign of either.
    int zeros =
        code.holds(-1)
            ? isUnsigned ? Math.max(left.leadingZeros(), right.leadingZeros()) : 0
            : code.isSigned() && (left.isNonNegative() || right.isNonNegative()) ? 1 : 0;
    return new KnownBits(bits(), either.zeros() | ~KnownBits.low(bits() - zeros), either.ones());
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.min(x().signBits(lane, depth), y().signBits(lane, depth));
  }

  @Rule(on = Request.EXPAND, name = "min-max.expand", identity = "min(x, y) = x < y ? x : y")
  Value expand(Builder b) {
    return b.select(b.compare(code, x(), y()), x(), y());
  }
}
