package dev.lowtide.dag.nodes.convert;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.floating.FloatTerms;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;

/** The bits of the half nearest to an f32, in an i32. */
public abstract class FloatToHalfNode extends UnaryNode {
  @Specialization
  long convert(long x) {
    return Floats.encode(decode(x), 16);
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    Bits half = FloatSort.HALF.convert(NEAREST_EVEN, operandSort(), floatInput(x));
    return FloatTerms.withAnyNan(half, open.field(0, 16)).resize(false, bits());
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.I32 && operandsAre(ValueType.F32);
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return KnownBits.atMost(bits(), 0xffff);
  }
}
