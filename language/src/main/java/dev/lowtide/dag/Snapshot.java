package dev.lowtide.dag;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.frame.VirtualFrame;
import java.util.ArrayList;
import java.util.List;

/**
 * A runnable copy of a graph at one moment: fresh nodes, in schedule order, with frame slots.
 *
 * @param frame the shape of the frame that the graph runs in
 * @param savedNumbers how many slots, from 0, hold {@code long}s that outlive their block, and so a
 *     barrier
 * @param savedObjects how many slots after those hold other such values
 */
public record Snapshot(Graph graph, FrameDescriptor frame, int savedNumbers, int savedObjects) {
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
    List<Value> numbers = new ArrayList<>();
    List<Value> objects = new ArrayList<>();
    List<Value> passing = new ArrayList<>();
    for (DagNode node : originals) {
      for (Value result : node.results()) {
        if (result.type() != ValueType.CHAIN) {
          (!outlivesBlock(result) ? passing : result.type().isNarrow() ? numbers : objects)
              .add(copies[node.id()].result(result.index()));
        }
      }
    }
    int savedNumbers = assignSlots(numbers, 0);
    int saved = assignSlots(objects, savedNumbers);
    int slots = assignSlots(passing, saved);
    for (DagNode node : originals) {
      List<Value> operands = node.operands();
      operands.replaceAll(operand -> copies[operand.node().id()].result(operand.index()));
      copies[node.id()].connect(operands);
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
    copy.blocks().forEach(Block::link);
    FrameDescriptor.Builder frame = FrameDescriptor.newBuilder();
    frame.addSlots(slots, FrameSlotKind.Static);
    return new Snapshot(copy, frame.build(), savedNumbers, saved - savedNumbers);
  }

  /** A frame for running the graph as {@code item}, with the constants in it. */
  public VirtualFrame newFrame(WorkItem item) {
    VirtualFrame fresh = Truffle.getRuntime().createMaterializedFrame(new Object[] {item}, frame);
    for (Block block : graph.blocks()) {
      for (DagNode node : block.nodes()) {
        if (node.runs() == DagNode.Runs.ONCE) {
          node.run(fresh, item);
        }
      }
    }
    return fresh;
  }

  private static List<Block> twins(List<Block> blocks, Graph copy) {
    return blocks.stream().map(block -> copy.block(block.index())).toList();
  }

  private static int assignSlots(List<Value> values, int first) {
    int slot = first;
    for (Value value : values) {
      value.slot = slot;
      slot += value.node() instanceof MergeNode ? 2 : 1;
    }
    return slot;
  }

  /** A phi reads its operand at the end of a predecessor, even if the two share a block. */
  private static boolean outlivesBlock(Value value) {
    DagNode node = value.node();
    for (Use use = value.firstUse; use != null; use = use.next) {
      if (use.user().block() != node.block() || use.user() instanceof MergeNode) {
        return node.runs() != DagNode.Runs.ONCE;
      }
    }
    return node instanceof MergeNode;
  }
}
