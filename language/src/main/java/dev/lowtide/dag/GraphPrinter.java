package dev.lowtide.dag;

/** A graph as text: a block after another, a node a line, with constants written in place. */
public final class GraphPrinter {
  private GraphPrinter() {}

  public static String print(Graph graph) {
    StringBuilder text = new StringBuilder("kernel ").append(graph.getName()).append('\n');
    for (Block block : graph.blocks()) {
      text.append(block)
          .append(block.predecessors().isEmpty() ? "" : " from " + block.predecessors())
          .append(":\n");
      for (DagNode node : Schedule.of(block)) {
        if (node.constantBits() == null && !node.isUndefined()) {
          boolean leaves = node instanceof TerminatorNode && !block.successors().isEmpty();
          text.append("  ")
              .append(node)
              .append(leaves ? " to " + block.successors() : "")
              .append('\n');
        }
      }
    }
    return text.toString();
  }
}
