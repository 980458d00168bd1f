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

/** How many bits are set. */
public abstract class PopulationCountNode extends BitCountNode {
  @Specialization
  long narrow(long x) {
    return Long.bitCount(x);
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x) {
    return BigInteger.valueOf(x.bitCount());
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(bits());
    Bits count = x.field(0, 1).resize(false, width);
    for (int bit = 1; bit < bits(); bit++) {
      count = count.add(x.field(bit, 1).resize(false, width));
    }
    return count.resize(false, bits());
  }

  @Rule(on = Request.PROMOTE, name = "ctpop.promote", identity = "zero-extending sets no bit")
  Value promote(Builder b) {
    return b.truncate(b.apply(blank(), b.promote(Extension.ZERO, x())), type());
  }

  @Rule(on = Request.SPLIT, name = "ctpop.split", identity = "add the counts of the halves")
  Value split(Builder b) {
    return b.zeroExtend(b.add(b.apply(blank(), b.low(x())), b.apply(blank(), b.high(x()))), type());
  }
}
