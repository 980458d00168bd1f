package dev.lowtide.dag;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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

  /** By rank, then by id. Sorting numbers is several times as fast as sorting by a comparator. */
  private static DagNode[] ranked(DagNode[] nodes, ToIntFunction<DagNode> places) {
    long[] keys = new long[nodes.length];
    for (DagNode node : nodes) {
      keys[node.position] = (long) rank(node, places) << 32 | node.id();
    }
    long[] sorted = keys.clone();
    Arrays.sort(sorted);
    DagNode[] ranked = new DagNode[keys.length];
    int place = -1;
    for (DagNode node : nodes) {
      long key = keys[node.position];
      // Most nodes come right after the one that was added before them.
      boolean follows = ++place < sorted.length && sorted[place] == key;
      place = follows ? place : Arrays.binarySearch(sorted, key);
      ranked[place] = node;
    }
    return ranked;
  }

  public static List<DagNode> of(Block block) {
    return of(block, node -> node.origin().order());
  }

  /**
   * With each node at the place that {@code places} gives it, or sooner if an earlier one needs it.
   */
  public static List<DagNode> of(Block block, ToIntFunction<DagNode> places) {
    DagNode[] roots = ranked(block.copyOfNodes(), places);
    List<DagNode> order = new ArrayList<>(roots.length);
    // By position: how many operands have been visited, plus one; -1 once the node is placed.
    int[] progress = new int[roots.length];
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
