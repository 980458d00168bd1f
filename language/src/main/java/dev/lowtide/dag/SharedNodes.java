package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that can be shared, by key. Equal ones in blocks that cannot see each other share a
 * key.
 */
final class SharedNodes {
  private final Map<NodeKey, List<DagNode>> byKey = new HashMap<>();

  /** The newest node with this key that a block can see. */
  @Nullable DagNode find(NodeKey key, Block from) {
    List<DagNode> candidates = byKey.get(key);
    if (candidates == null) {
      return null;
    }
    for (int index = candidates.size() - 1; index >= 0; index--) {
      if (candidates.get(index).block().isVisibleFrom(from)) {
        return candidates.get(index);
      }
    }
    return null;
  }

  void add(DagNode node, NodeKey key) {
    node.key = key;
    byKey.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(node);
  }

  /** Forgets a node, and tells whether it was there. */
  boolean remove(DagNode node) {
    NodeKey key = node.key;
    if (key == null) {
      return false;
    }
    node.key = null;
    List<DagNode> equals = requireNonNull(byKey.remove(key));
    if (equals.size() > 1) {
      equals.remove(node);
      byKey.put(key, equals);
    }
    return true;
  }
}
