package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** Widens an integer and leaves the new bits open. They run as junk. */
public abstract class AnyExtendNode extends ExtendNode {
  @Specialization(guards = "isNarrow()")
  long narrow(long x) {
    return wrap(junk(x) << x().bits() | x);
  }

  @Specialization(guards = "!isNarrow()")
  @TruffleBoundary
  Object wide(Object x) {
    return wrap(
        Scalars.unsigned(junk(type().element(), 0)).shiftLeft(x().bits()).or(Scalars.unsigned(x)));
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return open.field(x.width(), bits() - x.width()).above(x);
  }

  @Override
  public Extension extension() {
    return Extension.ANY;
  }

  @Override
  public boolean removesGlue() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).resize(bits());
  }

  @Override
  protected boolean isUndefined(int lane, int depth) {
    return allUndefined(lane, depth);
  }

  @Rule(on = Request.UNGLUE, name = "anyext.of-glue", identity = "anyext(trunc x) may be x")
  @Nullable Value ofGlue(Builder b) {
    return x().isConstant() || x().isUndefined() || x().node() instanceof TruncateNode
        ? b.anyExtend(x(), type())
        : null;
  }
}
