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

/** How many zeros lie above the highest one. For 0 that is the width. */
public abstract class LeadingZerosNode extends BitCountNode {
  @Specialization
  long narrow(long x) {
    return Long.numberOfLeadingZeros(x) - (Long.SIZE - (long) bits());
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x) {
    return BigInteger.valueOf(bits() - x.bitLength());
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.firstOne(true, x.constant(bits()));
  }

  @Rule(
      on = Request.PROMOTE,
      name = "ctlz.promote",
      identity = "zero-extending adds its own zeros to the count")
  Value promote(Builder b) {
    Value count = b.apply(blank(), b.promote(Extension.ZERO, x()));
    return b.truncate(b.add(count, b.constant(count.type(), bits() - count.bits())), type());
  }

  @Rule(
      on = Request.SPLIT,
      name = "ctlz.split",
      identity = "count on into the low half if the high one is zero")
  Value split(Builder b) {
    return countThrough(b, b.high(x()), b.low(x()));
  }
}
