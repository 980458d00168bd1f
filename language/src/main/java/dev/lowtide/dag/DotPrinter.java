package dev.lowtide.dag;

/** A graph for Graphviz: the nodes that {@link GraphPrinter} lists, in a cluster for each block. */
public final class DotPrinter {
  private DotPrinter() {}

  public static String print(Graph graph) {
    StringBuilder text = new StringBuilder("digraph " + quoted(graph.getName()) + " {\n");
    text.append("  compound=true;\n  node [shape=box, style=rounded, fontname=monospace];\n");
    StringBuilder edges = new StringBuilder();
    for (Block block : graph.blocks()) {
      text.append("  subgraph cluster_%s {\n    label=%s;\n".formatted(block, block));
      for (DagNode node : Schedule.of(block)) {
        if (!isLiteral(node)) {
          text.append("    t" + node.id() + " [label=" + quoted(node.toString()) + "];\n");
          for (Value operand : node.operands()) {
            if (!isLiteral(operand.node())) {
              edges
                  .append("  t" + operand.node().id() + " -> t" + node.id())
                  .append(operand.type() == ValueType.CHAIN ? " [style=dashed];\n" : ";\n");
            }
          }
        }
      }
      text.append("  }\n");
      for (Block next : block.successors()) {
        DagNode first =
            Schedule.of(next).stream().filter(node -> !isLiteral(node)).findFirst().orElseThrow();
        edges.append(
            "  t"
                + block.terminator().id()
                + " -> t"
                + first.id()
                + (next.equals(block)
                    ? " [style=dotted];\n"
                    : " [style=dotted, lhead=cluster_" + next + "];\n"));
      }
    }
    return text.append(edges).append("}\n").toString();
  }

  private static boolean isLiteral(DagNode node) {
    return node.constantBits() != null || node.isUndefined();
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
