package dev.lowtide.dag;

import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A runnable copy of a graph at one moment: fresh nodes, in schedule order, with frame slots.
 *
 * @param frame the shape of the frame that the graph runs in
 * @param savedSlots how many slots, from 0, hold values that outlive their block, and so a barrier
 */
public record Snapshot(Graph graph, FrameDescriptor frame, int savedSlots) {
  /** Copies {@code source}; {@code seed} decides the junk that the copy's nodes give. */
  public static Snapshot of(Graph source, long seed) {
    return of(source, seed, null);
  }

  /** The same, with a probe at the end of one block. */
  public static Snapshot of(Graph source, long seed, Probe.@Nullable Watch watch) {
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
    int saved = assignSlots(originals, copies, true, 0);
    int slots = assignSlots(originals, copies, false, saved);
    for (DagNode node : originals) {
      List<Value> operands = node.operands();
      operands.replaceAll(operand -> copies[operand.node().id()].result(operand.index()));
      copies[node.id()].connect(operands);
    }
    if (watch != null) {
      Block block = copy.block(watch.block().index());
      Probe probe = new Probe(watch);
      probe.initialize(block, source.idLimit(), block.terminator().origin(), List.of());
      block.add(probe);
      probe.connect(
          watch.values().stream()
              .map(value -> copies[value.node().id()].result(value.index()))
              .toList());
    }
    FrameDescriptor.Builder frame = FrameDescriptor.newBuilder().defaultValue(0L);
    frame.addSlots(slots, FrameSlotKind.Illegal);
    return new Snapshot(copy, frame.build(), saved);
  }

  private static List<Block> twins(List<Block> blocks, Graph copy) {
    return blocks.stream().map(block -> copy.block(block.index())).toList();
  }

  private static int assignSlots(
      List<DagNode> originals, DagNode[] copies, boolean outliving, int first) {
    int slot = first;
    for (DagNode node : originals) {
      for (Value result : node.results()) {
        if (result.type() != ValueType.CHAIN && outlivesBlock(result) == outliving) {
          copies[node.id()].result(result.index()).slot = slot;
          slot += node instanceof MergeNode ? 2 : 1;
        }
      }
    }
    return slot;
  }

  /** A phi reads its operand at the end of a predecessor, even if the two share a block. */
  private static boolean outlivesBlock(Value value) {
    DagNode node = value.node();
    return node instanceof MergeNode
        || value.uses().stream()
            .anyMatch(use -> use.user().block() != node.block() || use.user() instanceof MergeNode);
  }
}
