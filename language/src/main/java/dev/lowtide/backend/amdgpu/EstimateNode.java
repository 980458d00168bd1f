package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Round;
import org.jspecify.annotations.Nullable;

/**
 * An approximate instruction. On f32 it flushes denormals in any mode. A reciprocal or root runs as
 * either neighbour of the exact value, by the seed, so a lowering that needs luck fails; on f64 it
 * is no better than on f32.
 */
public abstract class EstimateNode extends UnaryNode {
  /** The low bits of an f64 estimate that mean nothing. */
  private static final long COARSE = (1L << 29) - 1;

  private final Estimate function;

  EstimateNode(Estimate function) {
    this.function = function;
  }

  @Idempotent
  final boolean isDouble() {
    return bits() == 64;
  }

  @Specialization(guards = "!isDouble()")
  long single(long x) {
    double exact = function.exact(flushed(decode(x)));
    float nearest = (float) exact;
    boolean other =
        function.compareTo(Estimate.SQUARE_ROOT) <= 0
            && Float.isFinite(nearest)
            && nearest != exact
            && junk(x) < 0;
    return encode(flushed(other ? Math.nextAfter(nearest, exact) : nearest));
  }

  @Specialization(guards = "isDouble()")
  long coarse(long x) {
    double exact = function.exact(decode(x));
    long bits = encode(exact);
    return (bits & COARSE) == 0 || !Double.isFinite(exact) ? bits : bits ^ (junk(x) & COARSE);
  }

  /** The two neighbours differ in their lowest bit, so the lowest open bit chooses. */
  @Override
  protected @Nullable Bits unaryTerm(Bits x, Bits open) {
    if (isDouble() || (function != Estimate.RECIPROCAL && function != Estimate.SQUARE_ROOT)) {
      return null;
    }
    Bits below = rounded(Round.DOWN, sort().flush(x));
    Bits above = rounded(Round.UP, sort().flush(x));
    Bits either = below.field(0, 1).isEqualTo(open.field(0, 1)).choose(below, above);
    return floatResult(sort().flush(either), open);
  }

  private Bits rounded(Round direction, Bits x) {
    return function == Estimate.RECIPROCAL
        ? sort().divide(direction, sort().constant(1), x)
        : sort().squareRoot(direction, x);
  }

  @Rule(name = "amdgpu.estimate-constant", identity = "the best estimate is the nearest float")
  @Nullable Value nearest(Builder b) {
    if (!x().isConstant()) {
      return null;
    }
    double x = decode(x().longValue());
    return b.constant(
        type(),
        encode(isDouble() ? function.exact(x) : flushed((float) function.exact(flushed(x)))));
  }

  private static double flushed(double x) {
    return Math.abs(x) < Float.MIN_NORMAL ? Math.copySign(0, x) : x;
  }

  @Override
  public Estimate attributes() {
    return function;
  }
}
