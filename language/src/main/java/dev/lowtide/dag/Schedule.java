package dev.lowtide.dag;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Puts a block's nodes in an order in which they can run: phis first, the terminator last, and
 * between them the order of the IR, which keeps register pressure what the source made it.
 */
public final class Schedule {

  private Schedule() {}

  private static int rank(DagNode node, ToIntFunction<DagNode> order) {
    if (node instanceof TerminatorNode) {
      return Integer.MAX_VALUE;
    }
    return node instanceof MergeNode ? Integer.MIN_VALUE : order.applyAsInt(node);
  }

  public static List<DagNode> of(Block block) {
    return of(block, node -> node.origin().order());
  }

  /**
   * With each node at the place that {@code places} gives it, or sooner if an earlier one needs it.
   */
  public static List<DagNode> of(Block block, ToIntFunction<DagNode> places) {
    List<DagNode> roots = block.nodes();
    roots.sort(
        Comparator.<DagNode>comparingInt(node -> rank(node, places)).thenComparingInt(DagNode::id));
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
