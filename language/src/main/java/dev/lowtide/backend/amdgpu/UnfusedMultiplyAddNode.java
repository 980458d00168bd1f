package dev.lowtide.backend.amdgpu;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.floating.TernaryFloatNode;
import dev.lowtide.term.Bits;
import java.util.List;

/** {@code x * y + z} with both roundings, in one instruction that always flushes denormals. */
public abstract class UnfusedMultiplyAddNode extends TernaryFloatNode {
  @Specialization
  long multiplyAdd(long x, long y, long z) {
    float product = flushed(single(x) * single(y));
    return Integer.toUnsignedLong(Float.floatToRawIntBits(flushed(product + single(z))));
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    List<Bits> read = inputs.stream().map(sort()::flush).toList();
    Bits product = sort().flush(sort().multiply(NEAREST_EVEN, read.get(0), read.get(1)));
    return floatResult(sort().flush(sort().add(NEAREST_EVEN, product, read.get(2))), open);
  }

  private static float single(long bits) {
    return flushed(Float.intBitsToFloat((int) bits));
  }

  private static float flushed(float x) {
    return CompilerDirectives.injectBranchProbability(
            CompilerDirectives.SLOWPATH_PROBABILITY, Math.abs(x) < Float.MIN_NORMAL)
        ? Math.copySign(0, x)
        : x;
  }
}
