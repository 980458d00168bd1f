package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;

/** {@code x * y + z}, which may or may not be fused. It runs with both roundings. */
public abstract class MultiplyAddNode extends TernaryFloatNode {
  @Specialization
  long multiplyAdd(long x, long y, long z) {
    return encode(decode(encode(decode(x) * decode(y))) + decode(z));
  }

  @Rule(
      on = Request.EXPAND,
      name = "fmuladd.expand",
      identity = "fmuladd(x, y, z) may be x * y + z")
  Value expand(Builder b) {
    return b.floatAdd(b.floatMultiply(operand(0), operand(1)), operand(2));
  }
}
