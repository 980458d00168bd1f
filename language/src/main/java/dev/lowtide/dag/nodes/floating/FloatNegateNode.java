package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** Flips the sign bit. */
public abstract class FloatNegateNode extends UnaryNode {
  @Specialization
  long negate(long x) {
    return x ^ Floats.signBit(bits());
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.sign().not().above(x.field(0, bits() - 1));
  }

  @Override
  protected boolean widensExactly() {
    return false;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).xor(KnownBits.constant(bits(), Floats.signBit(bits())));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded;
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return (demanded & Floats.signBit(bits())) == 0 ? x() : null;
  }

  @Rule(name = "fneg.twice", identity = "--x = x")
  @Nullable Value twice(Builder b) {
    return x().node() instanceof FloatNegateNode inner ? inner.x() : null;
  }

  @Rule(on = Request.EXPAND, name = "fneg.expand", identity = "-x flips the sign bit")
  Value expand(Builder b) {
    return b.bitcast(
        b.xor(b.bitsOf(x()), b.constant(type().asInteger(), Floats.signBit(bits()))), type());
  }
}
