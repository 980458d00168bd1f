package dev.lowtide.nodes;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Bitwise or. */
public abstract class OrNode extends LogicNode {
  @Specialization
  long narrow(long x, long y) {
    return x | y;
  }

  @Specialization
  Object wide(BigInteger x, BigInteger y) {
    return x.or(y);
  }

  @Override
  protected KnownBits knownBits(int result, int depth) {
    return x().knownBits(depth).or(y().knownBits(depth));
  }

  /** Whether no bit can be set in both operands, which makes this a sum. */
  public boolean isDisjoint() {
    return type().isNarrow() && (x().knownBits().maximum() & y().knownBits().maximum()) == 0;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 0 && y().isConstant() ? demanded & ~y().longValue() : demanded;
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return unchangedOperand(demanded);
  }

  @Rule(name = "or.redundant", identity = "x | 0 = x | x = x")
  @Nullable Value redundant(Builder b) {
    return y().is(0) || x() == y() ? x() : null;
  }
}
