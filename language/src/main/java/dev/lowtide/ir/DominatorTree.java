package dev.lowtide.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Dominance among reachable blocks, by the iteration of Cooper, Harvey and Kennedy. */
public final class DominatorTree {
  private final ControlFlow flow;
  private final int[] parent;
  private final List<List<BasicBlock>> children = new ArrayList<>();

  /** A block's subtree is the {@code size} numbers from its own {@code preorder} number on. */
  private final int[] preorder;

  private final int[] size;

  public DominatorTree(ControlFlow flow) {
    this.flow = flow;
    List<BasicBlock> order = flow.reversePostOrder();
    parent = new int[order.size()];
    preorder = new int[order.size()];
    size = new int[order.size()];
    findParents(order);
    Arrays.fill(size, 1);
    for (int block = order.size() - 1; block > 0; block--) {
      size[parent[block]] += size[block];
    }
    int[] taken = new int[order.size()];
    children.add(new ArrayList<>());
    for (int block = 1; block < order.size(); block++) {
      children.add(new ArrayList<>());
      children.get(parent[block]).add(order.get(block));
      preorder[block] = preorder[parent[block]] + 1 + taken[parent[block]];
      taken[parent[block]] += size[block];
    }
  }

  /** The immediate dominator; null for the entry. */
  public @Nullable BasicBlock parent(BasicBlock block) {
    int index = flow.index(block);
    return index == 0 ? null : flow.reversePostOrder().get(parent[index]);
  }

  /** The blocks that {@code block} immediately dominates, in reverse post-order. */
  public List<BasicBlock> children(BasicBlock block) {
    return Collections.unmodifiableList(children.get(flow.index(block)));
  }

  /** Whether every path to {@code block} passes {@code dominator}. A block dominates itself. */
  public boolean dominates(BasicBlock dominator, BasicBlock block) {
    int top = flow.index(dominator);
    int distance = preorder[flow.index(block)] - preorder[top];
    return distance >= 0 && distance < size[top];
  }

  private void findParents(List<BasicBlock> order) {
    Arrays.fill(parent, 1, parent.length, -1);
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int block = 1; block < parent.length; block++) {
        int common = -1;
        // Deepest first, so that the common ancestor only ever climbs.
        for (BasicBlock predecessor : flow.predecessors(order.get(block)).reversed()) {
          int index = flow.index(predecessor);
          if (parent[index] >= 0) {
            common = common < 0 ? index : commonAncestor(common, index);
          }
        }
        changed |= parent[block] != common;
        parent[block] = common;
      }
    }
  }

  private int commonAncestor(int first, int second) {
    while (first != second) {
      if (first > second) {
        first = parent[first];
      } else {
        second = parent[second];
      }
    }
    return first;
  }
}
