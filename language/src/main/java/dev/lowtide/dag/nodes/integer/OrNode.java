package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Bitwise or. */
public abstract class OrNode extends LogicNode {
  @Specialization
  long narrow(long x, long y) {
    return x | y;
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x, BigInteger y) {
    return x.or(y);
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.or(y);
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).or(y().knownBits(lane, depth));
  }

  /** Whether no bit can be set in both operands, which makes this a sum. */
  public boolean isDisjoint() {
    return type().isNarrow() && (x().knownBits().maximum() & y().knownBits().maximum()) == 0;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    Value mask = operand == 0 ? y().uniformConstant() : null;
    return mask == null ? demanded : demanded & ~mask.longValue();
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return unchangedOperand(demanded);
  }

  @Override
  public @Nullable Value bypassElements(long demanded) {
    return y().mayBeTakenForZeros(demanded) ? x() : null;
  }

  @Rule(name = "or.redundant", identity = "x | 0 = x | x = x")
  @Nullable Value redundant(Builder b) {
    return y().is(0) || x() == y() ? x() : null;
  }
}
