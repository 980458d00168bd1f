package dev.lowtide.dag;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that makes two nodes the same, for common subexpression elimination. */
record NodeKey(
    Class<?> operation, @Nullable Object attributes, List<ValueType> types, List<Value> operands) {
  static NodeKey of(DagNode node, List<ValueType> types, List<Value> operands) {
    return new NodeKey(node.getClass(), node.attributes(), types, operands);
  }
}
