package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** The first operand with the sign bit of the second. */
public abstract class CopySignNode extends BinaryNode {
  @Specialization
  long copySign(long x, long y) {
    return (x & ~Floats.signBit(bits())) | (y & Floats.signBit(bits()));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return y.sign().above(x.field(0, bits() - 1));
  }

  @Override
  protected boolean widensExactly() {
    return false;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    KnownBits sign = KnownBits.constant(bits(), Floats.signBit(bits()));
    return x().knownBits(lane, depth).and(sign.not()).or(y().knownBits(lane, depth).and(sign));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded & (operand == 0 ? ~Floats.signBit(bits()) : Floats.signBit(bits()));
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    long sign = Floats.signBit(bits());
    return (demanded & sign) == 0 ? x() : demanded == sign ? y() : null;
  }

  @Rule(
      on = Request.EXPAND,
      name = "copysign.expand",
      identity = "take the sign bit of y and the other bits of x")
  Value expand(Builder b) {
    long sign = Floats.signBit(bits());
    return b.bitcast(b.or(b.and(b.bitsOf(x()), ~sign), b.and(b.bitsOf(y()), sign)), type());
  }
}
