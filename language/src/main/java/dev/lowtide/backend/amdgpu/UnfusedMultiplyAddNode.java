package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.floating.TernaryFloatNode;

/** {@code x * y + z} with both roundings, in one instruction that always flushes denormals. */
public abstract class UnfusedMultiplyAddNode extends TernaryFloatNode {
  @Specialization
  long multiplyAdd(long x, long y, long z) {
    return encode(flushed(flushed(flushed(decode(x)) * flushed(decode(y))) + flushed(decode(z))));
  }

  private static double flushed(double x) {
    float rounded = (float) x;
    return Math.abs(rounded) < Float.MIN_NORMAL ? Math.copySign(0, rounded) : rounded;
  }
}
