package dev.lowtide.dag.translate;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import org.jspecify.annotations.Nullable;

/** LLVM's intrinsics that move the elements of vectors. */
final class VectorIntrinsics {
  private VectorIntrinsics() {}

  /** The call's value, or null if it is none of these. */
  static @Nullable Value translate(Builder b, IntrinsicCall call) {
    int lanes = call.instruction().type().lanes();
    return switch (call.name().replace("experimental.", "")) {
      case "stepvector" -> b.vector(lanes, lane -> b.constant(call.type().element(), lane));
      case "vector.reverse" -> b.vector(lanes, lane -> b.element(call.x(), lanes - 1 - lane));
      case "vector.extract" -> b.subvector(call.x(), call.immediate(1), lanes);
      case "vector.insert" -> b.withSubvector(call.x(), call.immediate(2), call.y());
      case "vector.splice" ->
          b.vector(
              lanes,
              lane -> {
                int source = Math.floorMod(call.immediate(2), lanes) + lane;
                return b.element(source < lanes ? call.x() : call.y(), source % lanes);
              });
      default -> null;
    };
  }
}
