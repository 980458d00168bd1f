package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BasicBuilder;

/** Takes vectors apart, and joins them. */
public interface VectorBuilder extends BasicBuilder {
  default Value element(Value vector, int lane) {
    if (vector.node() instanceof BuildVectorNode built) {
      return built.operand(lane);
    }
    ValueType type = vector.type().element();
    return vector.isUndefined()
        ? undefined(type)
        : make(new ExtractElementNode(), type, vector, i32(lane));
  }

  /** So many elements of a vector, from the {@code first} on. */
  default Value subvector(Value vector, int first, int count) {
    return make(new ExtractSubvectorNode(first), vector.type().times(count), vector);
  }

  /** A vector with its elements from the {@code first} on replaced by those of {@code part}. */
  default Value withSubvector(Value vector, int first, Value part) {
    return apply(new InsertSubvectorNode(first), vector, part);
  }

  default Value concatenate(Value low, Value high) {
    return make(new ConcatenateNode(), low.type().times(2 * low.type().lanes()), low, high);
  }
}
