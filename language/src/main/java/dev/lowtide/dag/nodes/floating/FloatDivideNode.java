package dev.lowtide.dag.nodes.floating;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** Float division. It runs correctly rounded; its lowering may use the error that the IR allows. */
public abstract class FloatDivideNode extends BinaryNode {
  private final float ulps;

  FloatDivideNode(float ulps) {
    this.ulps = ulps;
  }

  @Specialization
  long divide(long x, long y) {
    return encode(decode(x) / decode(y));
  }

  /** One that may err has none. */
  @Override
  protected @Nullable Bits binaryTerm(Bits x, Bits y, Bits open) {
    return ulps > 0
        ? null
        : floatResult(sort().divide(NEAREST_EVEN, floatInput(x), floatInput(y)), open);
  }

  /** The error allowed, in units in the last place: 0 for none, infinity under {@code afn}. */
  @Override
  public Float attributes() {
    return ulps;
  }

  @Rule(name = "fdiv.power-of-two", identity = "x / 2^k = x * 2^-k, if that is a normal number")
  @Nullable Value powerOfTwo(Builder b) {
    if (!y().isConstant() || (y().longValue() & KnownBits.low(Floats.fractionBits(bits()))) != 0) {
      return null;
    }
    double divisor = decode(y().longValue());
    return Math.abs(Math.getExponent(divisor)) < Floats.bias(bits())
        ? b.floatMultiply(x(), 1 / divisor)
        : null;
  }
}
