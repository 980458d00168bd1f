package dev.lowtide.dag.nodes.convert;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;

/** The f32 of the half in the low bits of an i32. */
public abstract class HalfToFloatNode extends UnaryNode {
  @Specialization
  long convert(long x) {
    return encode(Floats.decode(x, 16));
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return floatResult(sort().convert(NEAREST_EVEN, FloatSort.HALF, x.field(0, 16)), open);
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.F32 && operandsAre(ValueType.I32);
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return 0xffff;
  }
}
