package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.nodes.Node;
import dev.lowtide.base.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A basic block, which owns its nodes. They are in no order, except in a snapshot. */
public final class Block extends Node {
  private final Graph graph;
  private final int index;
  private final List<Block> predecessors = new ArrayList<>(2);
  private final List<Block> successors = new ArrayList<>(2);
  private int scopeEnd;
  private @Nullable Block beforeLoop;

  @Children private @Nullable DagNode[] nodes = new DagNode[8];
  private int size;
  private @Nullable TerminatorNode terminator;

  Block(Graph graph, int index) {
    this.graph = graph;
    this.index = index;
    this.scopeEnd = index;
  }

  /** Whether an arm does nothing: it is one block, with only its entry and its jump. */
  public static boolean isEmptyArm(List<Region<Block>> arm) {
    return arm.size() == 1 && Region.first(arm).size == 2;
  }

  public Graph graph() {
    return graph;
  }

  /** The block's place in program order. */
  public int index() {
    return index;
  }

  /** In the order of a phi's operands. A loop's first block has the back edge second. */
  public List<Block> predecessors() {
    return Collections.unmodifiableList(predecessors);
  }

  /** For a branch, the block taken on true comes first. */
  public List<Block> successors() {
    return Collections.unmodifiableList(successors);
  }

  public void setEdges(List<Block> predecessors, List<Block> successors) {
    this.predecessors.addAll(predecessors);
    this.successors.addAll(successors);
  }

  void setBeforeLoop(Block beforeLoop) {
    this.beforeLoop = beforeLoop;
  }

  /** If this block runs on every trip of a loop, the block before that loop. */
  public @Nullable Block beforeLoop() {
    return beforeLoop;
  }

  void setScopeEnd(int scopeEnd) {
    this.scopeEnd = scopeEnd;
  }

  /**
   * Whether {@code other} may use this block's values: it lies further on in the same arm or loop.
   */
  public boolean isVisibleFrom(Block other) {
    return index <= other.index && other.index <= scopeEnd;
  }

  public TerminatorNode terminator() {
    return requireNonNull(terminator);
  }

  /** A copy of the list of nodes. {@link Schedule} puts them in order. */
  public List<DagNode> nodes() {
    return Arrays.asList(copyOfNodes());
  }

  /** Each node is at its position. */
  @SuppressWarnings("NullAway") // Only the places past the size are empty.
  DagNode[] copyOfNodes() {
    return Arrays.copyOf(nodes, size);
  }

  /** Whether any node passes the test. */
  public boolean has(Predicate<DagNode> test) {
    for (int position = 0; position < size; position++) {
      if (test.test(requireNonNull(nodes[position]))) {
        return true;
      }
    }
    return false;
  }

  /** The phis, oldest first. */
  public List<MergeNode> phis() {
    List<MergeNode> phis = new ArrayList<>();
    for (int position = 0; position < size; position++) {
      if (nodes[position] instanceof MergeNode phi) {
        phis.add(phi);
      }
    }
    phis.sort(Comparator.comparingInt(DagNode::id));
    return phis;
  }

  void add(DagNode node) {
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, size * 2);
    }
    node.position = size;
    nodes[size++] = insert(node);
    if (node instanceof TerminatorNode end) {
      terminator = end;
    }
  }

  void remove(DagNode node) {
    DagNode last = requireNonNull(nodes[--size]);
    nodes[node.position] = last;
    last.position = node.position;
    nodes[size] = null;
    node.position = -1;
  }

  @Override
  public String toString() {
    return "block" + index;
  }
}
