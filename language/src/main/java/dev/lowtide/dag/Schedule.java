package dev.lowtide.dag;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Puts a block's nodes in an order in which they can run: phis first, the terminator last, and
 * between them the order of the IR, which keeps register pressure what the source made it.
 */
public final class Schedule {
  private static final Comparator<DagNode> SOURCE_ORDER =
      Comparator.comparingInt(Schedule::rank).thenComparingInt(DagNode::id);

  private Schedule() {}

  private static int rank(DagNode node) {
    if (node instanceof TerminatorNode) {
      return Integer.MAX_VALUE;
    }
    return node instanceof MergeNode ? -1 : node.origin().order();
  }

  public static List<DagNode> of(Block block) {
    List<DagNode> roots = block.nodes();
    roots.sort(SOURCE_ORDER);
    List<DagNode> order = new ArrayList<>(roots.size());
    // By position: how many operands have been visited, plus one; -1 once the node is placed.
    int[] progress = new int[roots.size()];
    Deque<DagNode> path = new ArrayDeque<>();
    for (DagNode root : roots) {
      if (progress[root.position] == 0) {
        path.push(root);
      }
      while (!path.isEmpty()) {
        DagNode node = path.peek();
        int next = progress[node.position]++;
        if (next == node.operandCount() || node instanceof MergeNode) {
          progress[node.position] = -1;
          order.add(path.pop());
          continue;
        }
        DagNode operand = node.operand(next).node();
        if (operand.block() == block && progress[operand.position] >= 0) {
          if (progress[operand.position] > 0) {
            throw new IllegalStateException("the DAG has a cycle through " + operand);
          }
          path.push(operand);
        }
      }
    }
    return order;
  }
}
