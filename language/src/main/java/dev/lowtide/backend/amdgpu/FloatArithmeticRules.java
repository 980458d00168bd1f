package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.FloatAddNode;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNodeGen;
import dev.lowtide.dag.nodes.floating.MultiplyAddNode;
import org.jspecify.annotations.Nullable;

/** Rules that use the multiply-add instructions of both GPUs. */
public final class FloatArithmeticRules {
  private FloatArithmeticRules() {}

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.fmuladd",
      identity = "fmuladd may be either; the unfused instruction is faster, but flushes denormals")
  static Value multiplyAdd(MultiplyAddNode node, Builder b) {
    boolean unfused = node.type() == ValueType.F32 && Floats.flushes(node.result());
    return b.apply(
        unfused ? UnfusedMultiplyAddNodeGen.create() : FusedMultiplyAddNodeGen.create(),
        node.operand(0),
        node.operand(1),
        node.operand(2));
  }

  @Rule(
      name = "amdgpu.mad",
      identity = "where denormals are flushed, x * y + z is the unfused multiply-add exactly")
  static @Nullable Value joinProduct(FloatAddNode node, Builder b) {
    for (int side = 0;
        side < 2 && node.type() == ValueType.F32 && Floats.flushes(node.result());
        side++) {
      if (node.operand(side).hasOneUse()
          && node.operand(side).node() instanceof FloatMultiplyNode product) {
        return b.apply(
            UnfusedMultiplyAddNodeGen.create(), product.x(), product.y(), node.operand(1 - side));
      }
    }
    return null;
  }
}
