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
      case "vector.splice" -> window(b, call, Math.floorMod(call.immediate(2), lanes));
      case "vector.splice.left" -> window(b, call, call.immediate(2));
      case "vector.splice.right" -> window(b, call, lanes - call.immediate(2));
      case "vector.interleave2" ->
          b.vector(lanes, lane -> b.element(lane % 2 == 0 ? call.x() : call.y(), lane / 2));
      default -> null;
    };
  }

  /** As many lanes as each operand has, from a place in the two joined. */
  private static Value window(Builder b, IntrinsicCall call, int start) {
    int lanes = call.instruction().type().lanes();
    return b.vector(
        lanes,
        lane -> b.element(start + lane < lanes ? call.x() : call.y(), (start + lane) % lanes));
  }

  /** The even lanes, or the odd ones. */
  static Value everyOther(Builder b, Value vector, int first) {
    return b.vector(vector.type().lanes() / 2, lane -> b.element(vector, 2 * lane + first));
  }
}
