package dev.lowtide.translate;

import dev.lowtide.dag.Value;
import dev.lowtide.nodes.Builder;
import dev.lowtide.nodes.Extension;
import dev.lowtide.nodes.FloatClassNodeGen;
import dev.lowtide.nodes.FloatPartNode;
import dev.lowtide.target.amdgpu.Estimate;
import dev.lowtide.target.amdgpu.FieldExtractNode;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The intrinsics of {@code llvm.amdgcn} and {@code llvm.r600} that name an arithmetic instruction.
 */
final class HardwareIntrinsics {
  private HardwareIntrinsics() {}

  /** The call's value, or null if it is none of these. */
  static @Nullable Value translate(Builder b, IntrinsicCall call) {
    return switch (call.name()) {
      case "amdgcn.rcp" -> Estimate.RECIPROCAL.of(b, call.x());
      case "amdgcn.rsq", "r600.recipsqrt.ieee" -> Estimate.RECIPROCAL_ROOT.of(b, call.x());
      case "amdgcn.sqrt" -> Estimate.SQUARE_ROOT.of(b, call.x());
      case "amdgcn.exp2" -> Estimate.EXP2.of(b, call.x());
      case "amdgcn.log" -> Estimate.LOG2.of(b, call.x());
      case "amdgcn.sin" -> Estimate.SINE.of(b, call.x());
      case "amdgcn.cos" -> Estimate.COSINE.of(b, call.x());
      case "amdgcn.ldexp" -> b.scale(call.x(), call.y());
      case "amdgcn.frexp.mant" -> FloatPartNode.fraction(b, call.x());
      case "amdgcn.frexp.exp" -> b.signExtend(FloatPartNode.exponent(b, call.x()), call.type());
      case "amdgcn.class" ->
          b.make(FloatClassNodeGen.create(call.immediate(1) & 0x3ff), call.type(), call.x());
      case "amdgcn.mul.u24" -> multiply24(b, Extension.ZERO, call);
      case "amdgcn.mul.i24" -> multiply24(b, Extension.SIGN, call);
      case "amdgcn.ubfe" -> b.apply(new FieldExtractNode(false), call.x(), call.y(), call.z());
      case "amdgcn.sbfe" -> b.apply(new FieldExtractNode(true), call.x(), call.y(), call.z());
      case "amdgcn.alignbit" -> b.funnelRight(call.x(), call.y(), call.z());
      default -> null;
    };
  }

  private static Value multiply24(Builder b, Extension extension, IntrinsicCall call) {
    UnaryOperator<Value> low24 =
        x -> b.resize(extension, b.extendLow(extension, x, 24), call.type());
    return b.multiply(low24.apply(call.x()), low24.apply(call.y()));
  }
}
