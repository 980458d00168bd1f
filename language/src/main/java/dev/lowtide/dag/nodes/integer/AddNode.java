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

/** Wrapping addition. */
public abstract class AddNode extends IntegerBinaryNode {
  @Specialization
  long narrow(long x, long y) {
    return wrap(x + y);
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return wrap(x.add(y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.add(y);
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
    return x().knownBits(lane, depth).add(y().knownBits(lane, depth), KnownBits.constant(1, 0));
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
    return isZeroUpTo(y(), demanded) ? x() : isZeroUpTo(x(), demanded) ? y() : null;
  }

  @Override
  protected boolean isUndefined(int lane, int depth) {
    return allUndefined(lane, depth);
  }

  @Override
  public @Nullable Value bypassElements(long demanded) {
    return y().mayBeTakenForZeros(demanded) ? x() : null;
  }

  @Rule(name = "add.zero", identity = "x + 0 = x")
  @Nullable Value zero(Builder b) {
    return y().is(0) ? x() : null;
  }

  @Rule(
      name = "add.constant-outward",
      identity = "(x + c) + y = (x + y) + c, where an addressing mode can take c")
  @Nullable Value constantOutward(Builder b) {
    for (int side = 0; side < 2; side++) {
      Value other = operand(1 - side);
      if (operand(side).node() instanceof AddNode inner
          && inner.y().isConstant()
          && inner.result().hasOneUse()
          && !other.isConstant()) {
        return b.add(b.add(inner.x(), other), inner.y());
      }
    }
    return null;
  }

  @Rule(
      on = Request.SPLIT,
      name = "add.split",
      identity = "add the low halves, then the high ones and the carry")
  Value split(Builder b) {
    return new AddCarryNode().onHalves(b, x(), y(), b.bool(false)).getFirst();
  }
}
