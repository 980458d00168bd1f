package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Region;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which values may differ between the active lanes of a wave. Divergence flows from a value to its
 * users, and from a branch to the phis that depend on its direction: those that join an if, and
 * those after a loop, which lanes may leave at different times.
 */
public final class Divergence {
  private final BitSet divergent = new BitSet();

  private Divergence() {}

  public static Divergence of(Graph graph) {
    Map<Block, Block> joins = joins(graph);
    Deque<DagNode> pending = freezesOfUndefined(graph);
    for (Block block : graph.blocks()) {
      block.nodes().stream().filter(DagNode::isDivergenceSource).forEach(pending::add);
    }
    Divergence divergence = new Divergence();
    while (!pending.isEmpty()) {
      DagNode node = pending.poll();
      if (divergence.isDivergent(node) || node.isAlwaysUniform()) {
        continue;
      }
      divergence.divergent.set(node.id());
      addUsers(node, pending);
      if (node instanceof TerminatorNode) {
        Block join = requireNonNull(joins.get(node.block()));
        pending.addAll(join.phis());
      }
    }
    return divergence;
  }

  private static void addUsers(DagNode node, Deque<DagNode> pending) {
    for (Value result : node.results()) {
      if (result.type() != ValueType.CHAIN) {
        result.uses().forEach(use -> pending.add(use.user()));
      }
    }
  }

  /** A register that was never written differs between lanes, which a freeze makes visible. */
  private static Deque<DagNode> freezesOfUndefined(Graph graph) {
    Deque<DagNode> pending = new ArrayDeque<>();
    for (Block block : graph.blocks()) {
      block.nodes().stream().filter(node -> node.isUndefined()).forEach(pending::add);
    }
    Deque<DagNode> freezes = new ArrayDeque<>();
    BitSet seen = new BitSet();
    while (!pending.isEmpty()) {
      DagNode node = pending.poll();
      if (node.freezes()) {
        freezes.add(node);
      } else if (!seen.get(node.id())) {
        seen.set(node.id());
        addUsers(node, pending);
      }
    }
    return freezes;
  }

  /** For each block that ends in a branch, the block where the lanes meet again. */
  private static Map<Block, Block> joins(Graph graph) {
    Map<Block, Block> joins = new HashMap<>();
    for (List<Region<Block>> list : graph.regionLists()) {
      for (int index = 1; index < list.size() - 1; index++) {
        if (!(list.get(index) instanceof Region.Code)) {
          List<Region<Block>> upToBranch =
              list.get(index) instanceof Region.Loop(var body) ? body : list.subList(0, index);
          joins.put(Region.last(upToBranch), ((Region.Code<Block>) list.get(index + 1)).block());
        }
      }
    }
    return joins;
  }

  /** Whether the node's results may differ between lanes; for a branch, its direction. */
  public boolean isDivergent(DagNode node) {
    return divergent.get(node.id());
  }
}
