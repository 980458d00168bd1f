package dev.lowtide.dag;

import java.util.List;

/** Checks what every graph must satisfy, whatever its phase. A failure is a rule's bug. */
public final class GraphVerifier {
  private GraphVerifier() {}

  public static void verify(Graph graph) {
    for (Block block : graph.blocks()) {
      Schedule.of(block).forEach(node -> verify(node, "the graph"));
    }
  }

  /** Checks one node's types, and that its operands are in reach; {@code author} made it. */
  public static void verify(DagNode node, String author) {
    if (!node.isWellTyped()) {
      List<ValueType> types = node.operands().stream().map(Value::type).toList();
      throw new IllegalStateException(
          author + " has an ill-typed node: " + node + " with operands " + types);
    }
    for (int index = 0; index < node.operandCount(); index++) {
      DagNode producer = node.operand(index).node();
      Block reader =
          node instanceof MergeNode ? node.block().predecessors().get(index) : node.block();
      if (producer.isRemoved() || !producer.block().isVisibleFrom(reader)) {
        throw new IllegalStateException(author + " has " + node + ", which cannot see " + producer);
      }
    }
  }
}
