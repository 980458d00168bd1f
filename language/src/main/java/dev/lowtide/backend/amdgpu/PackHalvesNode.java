package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.floating.FloatTerms;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import dev.lowtide.term.Round;

/** Two floats, rounded toward zero, as the low and the high half of an i32. Only SI has it. */
public abstract class PackHalvesNode extends BinaryNode {
  @Specialization
  long pack(long x, long y) {
    return half(x) | half(y) << 16;
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return Bits.join(
        2,
        lane ->
            FloatTerms.withAnyNan(
                FloatSort.HALF.convert(Round.TOWARD_ZERO, operandSort(), lane == 0 ? x : y),
                open.element(lane, 16)));
  }

  /** The nearest half, or the one before it if that lies further out. */
  @TruffleBoundary
  private static long half(long bits) {
    float value = Float.intBitsToFloat((int) bits);
    short nearest = Float.floatToFloat16(Float.isNaN(value) ? Float.NaN : value);
    return Short.toUnsignedLong(nearest)
        - (Math.abs(Float.float16ToFloat(nearest)) > Math.abs(value) ? 1 : 0);
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.I32 && operandsAre(ValueType.F32, ValueType.F32);
  }
}
