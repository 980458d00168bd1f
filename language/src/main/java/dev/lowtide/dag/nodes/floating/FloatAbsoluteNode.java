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

/** Clears the sign bit. */
public abstract class FloatAbsoluteNode extends UnaryNode {
  @Specialization
  long absolute(long x) {
    return x & ~Floats.signBit(bits());
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.field(0, bits() - 1).resize(false, bits());
  }

  @Override
  protected boolean widensExactly() {
    return false;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).and(KnownBits.constant(bits(), ~Floats.signBit(bits())));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded & ~Floats.signBit(bits());
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return (demanded & Floats.signBit(bits())) == 0 ? x() : null;
  }

  @Rule(name = "fabs.of-sign", identity = "|-x| = ||x|| = |x|")
  @Nullable Value ofSign(Builder b) {
    return x().node() instanceof FloatNegateNode || x().node() instanceof FloatAbsoluteNode
        ? b.floatAbsolute(x().node().operand(0))
        : null;
  }

  @Rule(on = Request.EXPAND, name = "fabs.expand", identity = "|x| clears the sign bit")
  Value expand(Builder b) {
    return b.bitcast(b.and(b.bitsOf(x()), ~Floats.signBit(bits())), type());
  }
}
