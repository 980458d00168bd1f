package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Bitwise exclusive or. */
public abstract class XorNode extends LogicNode {
  @Specialization
  long narrow(long x, long y) {
    return x ^ y;
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return x.xor(y);
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.xor(y);
  }

  /** The {@code x} of a value that is {@code ~x}, else null. */
  public static @Nullable Value inverted(Value value) {
    return value.node() instanceof XorNode not && not.y().is(-1) ? not.x() : null;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).xor(y().knownBits(lane, depth));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded;
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return unchangedOperand(demanded);
  }

  @Override
  public @Nullable Value bypassElements(long demanded) {
    return y().mayBeTakenForZeros(demanded) ? x() : null;
  }

  @Rule(name = "demanded.xor-to-and", identity = "x ^ c = x & ~c where x has every bit of c")
  @Nullable Value toAnd(Builder b) {
    long ones = hasNarrowConstant() && bits() > 1 ? x().knownBits().ones() : 0;
    return (ones != 0
            && (ones & y().longValue()) != 0
            && (y().longValue() & ~ones & result().demandedBits()) == 0)
        ? b.and(x(), ~y().longValue())
        : null;
  }

  @Rule(name = "demanded.xor-to-not", identity = "x ^ c = ~x where c has every demanded bit")
  @Nullable Value toNot(Builder b) {
    return hasNarrowConstant() && !y().is(-1) && (result().demandedBits() & ~y().longValue()) == 0
        ? b.not(x())
        : null;
  }

  @Override
  public boolean hasFreeConstant() {
    return super.hasFreeConstant() && (result().demandedBits() & ~y().longValue()) != 0;
  }

  @Rule(name = "xor.zero", identity = "x ^ 0 = x")
  @Nullable Value zero(Builder b) {
    return y().is(0) ? x() : null;
  }

  @Rule(name = "xor.self", identity = "x ^ x = 0")
  @Nullable Value self(Builder b) {
    return x() == y() ? b.constant(type(), 0) : null;
  }

  @Rule(name = "xor.invert-condition", identity = "not (x cc y) = x !cc y")
  @Nullable Value invertCondition(Builder b) {
    return y().is(-1) && x().hasOneUse() && x().node() instanceof SetConditionNode test
        ? b.compare(test.code().inverse(), test.x(), test.y())
        : null;
  }

  @Rule(name = "demanded.xor-to-or", identity = "x ^ y = x | y where no bit is set in both")
  @Nullable Value toOr(Builder b) {
    return type().isNarrow()
            && bits() > 1
            && !y().is(0)
            && (x().knownBits().maximum() & y().knownBits().maximum() & result().demandedBits())
                == 0
        ? b.or(x(), y())
        : null;
  }
}
