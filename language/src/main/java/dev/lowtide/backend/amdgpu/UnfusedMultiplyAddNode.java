package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.floating.TernaryFloatNode;

/** {@code x * y + z} with both roundings, in one instruction that always flushes denormals. */
public abstract class UnfusedMultiplyAddNode extends TernaryFloatNode {
  @Specialization
  long multiplyAdd(long x, long y, long z) {
    float product = flushed(single(x) * single(y));
    return Integer.toUnsignedLong(Float.floatToRawIntBits(flushed(product + single(z))));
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
