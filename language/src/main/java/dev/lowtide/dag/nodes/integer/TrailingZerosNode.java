package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.math.BigInteger;

/** How many zeros lie below the lowest one. For 0 that is the width. */
public abstract class TrailingZerosNode extends BitCountNode {
  @Specialization
  long narrow(long x) {
    return Math.min(Long.numberOfTrailingZeros(x), bits());
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x) {
    return BigInteger.valueOf(x.setBit(bits()).getLowestSetBit());
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.firstOne(false, x.constant(bits()));
  }

  @Rule(
      on = Request.PROMOTE,
      name = "cttz.promote",
      identity = "a one just above the operand stops the count at its width")
  Value promote(Builder b) {
    Value stopped =
        b.or(
            b.promote(Extension.ANY, x()),
            b.constant(type().container(), BigInteger.ONE.shiftLeft(bits())));
    return b.truncate(b.apply(blank(), stopped), type());
  }

  @Rule(
      on = Request.SPLIT,
      name = "cttz.split",
      identity = "count on into the high half if the low one is zero")
  Value split(Builder b) {
    return countThrough(b, b.low(x()), b.high(x()));
  }
}
