package dev.lowtide.dag;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that makes two nodes the same, for common subexpression elimination. */
record NodeKey(
    int hash,
    Class<?> operation,
    @Nullable Object attributes,
    List<ValueType> types,
    List<Value> operands) {
  static NodeKey of(DagNode node, List<ValueType> types, List<Value> operands) {
    Object attributes = node.attributes();
    int hash = node.getClass().hashCode() + Objects.hashCode(attributes);
    for (int index = 0; index < types.size(); index++) {
      hash += types.get(index).totalBits();
    }
    for (int index = 0; index < operands.size(); index++) {
      hash = hash * 0x9e3779b1 + operands.get(index).hashCode();
    }
    return new NodeKey(hash, node.getClass(), attributes, types, List.copyOf(operands));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof NodeKey key
            && operation == key.operation
            && operands.equals(key.operands)
            && types.equals(key.types)
            && Objects.equals(attributes, key.attributes));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
