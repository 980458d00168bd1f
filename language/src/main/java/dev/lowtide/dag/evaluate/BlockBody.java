package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.FrameLayout;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.TerminatorNode;
import java.util.List;

/** Runs one block of a snapshot: its nodes in order, and then the phis of an edge out of it. */
final class BlockBody extends Node {
  /**
   * An edge: the phis of its target, which of their operands belongs to it, and what to save on it.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Exit(
      @CompilationFinal(dimensions = 1) MergeNode[] phis, int operand, KeptSlots saved) {}

  @Children private final DagNode[] nodes;
  @Child private TerminatorNode terminator;

  @CompilationFinal(dimensions = 1)
  private final Exit[] exits;

  private final boolean followsBarrier;
  private final boolean hasBarrier;
  private final int index;
  private final int steps;
  private final FrameLayout layout;
  private final KeptSlots restored;

  BlockBody(Block block, FrameLayout layout, Keeping keeping) {
    followsBarrier = keeping.followsBarrier(block);
    List<DagNode> all = block.nodes();
    nodes = all.stream().filter(node -> node.runs() == DagNode.Runs.ALWAYS).toArray(DagNode[]::new);
    hasBarrier = hasBarrier(block);
    terminator = block.terminator();
    exits =
        block.successors().stream()
            .map(
                next ->
                    new Exit(
                        next.phis().toArray(MergeNode[]::new),
                        next.predecessors().indexOf(block),
                        keeping.between(block, next)))
            .toArray(Exit[]::new);
    index = block.index();
    steps = all.size();
    this.layout = layout;
    restored = keeping.before(block);
  }

  static boolean hasBarrier(Block block) {
    return block.nodes().stream().anyMatch(DagNode::isBarrier);
  }

  boolean hasBarrier() {
    return hasBarrier;
  }

  /** The block's place in program order. */
  int index() {
    return index;
  }

  /** How many nodes it has, each of which counts as a step. */
  int size() {
    return steps;
  }

  @ExplodeLoop
  void run(VirtualFrame frame, GroupRunner item) {
    if (followsBarrier) {

      restored.restore(frame, item.state());
    }
    item.countSteps(terminator, steps);
    for (DagNode node : nodes) {
      node.run(frame, item);
    }
  }

  /** Whether a block with two successors, which has just run, goes on to the first. */
  boolean takesFirstExit(VirtualFrame frame) {
    return terminator.takesFirstSuccessor(frame);
  }

  /** Readies the phis of a successor. The kernel's last block has none. */
  @ExplodeLoop
  void leave(VirtualFrame frame, GroupRunner item, int exit) {
    if (exit < exits.length) {
      for (MergeNode phi : exits[exit].phis) {
        phi.stage(frame, exits[exit].operand);
      }
      exits[exit].saved.save(frame, item.state());
    }
    layout.forgetPassing(frame, index);
  }

  /** After a barrier, all that is still needed has been saved. */
  void forget(VirtualFrame frame) {
    layout.forget(frame);
  }
}
