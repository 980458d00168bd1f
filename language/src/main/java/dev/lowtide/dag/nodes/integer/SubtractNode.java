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

/** Wrapping subtraction. */
public abstract class SubtractNode extends IntegerBinaryNode {
  @Specialization
  long narrow(long x, long y) {
    return wrap(x - y);
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return wrap(x.subtract(y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.subtract(y);
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth)
        .add(y().knownBits(lane, depth).not(), KnownBits.constant(1, 1));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.min(x().signBits(lane, depth), y().signBits(lane, depth)) - 1;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return KnownBits.upTo(demanded);
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return isZeroUpTo(y(), demanded) ? x() : null;
  }

  @Override
  protected boolean isUndefined(int lane, int depth) {
    return allUndefined(lane, depth);
  }

  @Override
  public @Nullable Value bypassElements(long demanded) {
    return y().mayBeTakenForZeros(demanded) ? x() : null;
  }

  @Rule(name = "subtract.constant", identity = "x - c = x + -c")
  @Nullable Value constant(Builder b) {
    return y().isConstant() ? b.add(x(), b.constant(type(), y().unsigned().negate())) : null;
  }

  @Rule(name = "subtract.self", identity = "x - x = 0")
  @Nullable Value self(Builder b) {
    return x() == y() ? b.constant(type(), 0) : null;
  }

  @Rule(
      on = Request.SPLIT,
      name = "subtract.split",
      identity = "subtract the low halves, then the high ones and the borrow")
  Value split(Builder b) {
    return new SubtractBorrowNode().onHalves(b, x(), y(), b.bool(false)).getFirst();
  }
}
