package dev.lowtide.dag;

import dev.lowtide.base.Region;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A runnable copy of a graph at one moment: fresh nodes, in schedule order, with frame slots.
 *
 * @param frame where its values are while it runs
 */
public record Snapshot(Graph graph, FrameLayout frame) {
  /** Copies {@code source}; {@code seed} decides the junk that the copy's nodes give. */
  public static Snapshot of(Graph source, long seed) {
    return of(source, seed, List.of());
  }

  /** The same, with a probe at the end of some blocks. */
  public static Snapshot of(Graph source, long seed, List<Probe.Watch> watches) {
    Graph copy =
        new Graph(
            source.getName(), source.location(), source.target(), source.blocks().size(), seed);
    copy.setLayout(source.layout());
    DagNode[] copies = new DagNode[source.idLimit()];
    List<DagNode> originals = new ArrayList<>();
    for (Block block : source.blocks()) {
      Block twin = copy.block(block.index());
      twin.setEdges(twins(block.predecessors(), copy), twins(block.successors(), copy));
      for (DagNode node : Schedule.of(block)) {
        DagNode fresh = node.blank();
        fresh.initialize(twin, node.id(), node.origin(), node.types());
        twin.add(fresh);
        copies[node.id()] = fresh;
        originals.add(node);
      }
    }
    copy.setBody(Region.map(source.body(), block -> copy.block(block.index())));
    Set<Value> watched = new HashSet<>();
    for (Probe.Watch watch : watches) {
      watch.values().stream()
          .filter(value -> value.node().block() != watch.block())
          .forEach(watched::add);
    }
    var frame = new FrameLayout(source, copies, watched);
    for (DagNode node : originals) {
      List<Value> operands = node.operands();
      operands.replaceAll(operand -> copies[operand.node().id()].result(operand.index()));
      copies[node.id()].connect(operands);
      copies[node.id()].prepare();
    }
    for (Probe.Watch watch : watches) {
      Block block = copy.block(watch.block().index());
      Probe probe = new Probe(watch);
      probe.initialize(block, source.idLimit(), block.terminator().origin(), List.of());
      block.add(probe);
      probe.connect(
          watch.values().stream()
              .map(value -> copies[value.node().id()].result(value.index()))
              .toList());
    }
    return new Snapshot(copy, frame);
  }

  private static List<Block> twins(List<Block> blocks, Graph copy) {
    return blocks.stream().map(block -> copy.block(block.index())).toList();
  }
}
