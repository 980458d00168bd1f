package dev.lowtide.backend.si.select;

import dev.lowtide.base.Region;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Schedule;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.memory.FenceNode;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import java.util.BitSet;
import java.util.List;

/**
 * The global loads that come before the kernel has written global memory, or heard from another
 * work-group. They read what the launch began with, so the scalar cache will do, although it does
 * not see what vector stores write.
 */
final class EarlyLoads {
  /** There are few SGPRs, and they spill only so far. */
  private static final int MOST_BYTES_IN_BLOCK = 256;

  private static final int MOST_BYTES = 4096;

  private final BitSet early = new BitSet();
  private boolean isLate;
  private int bytesTaken;

  EarlyLoads(Graph graph) {
    visit(graph.body());
  }

  boolean contains(DagNode node) {
    return early.get(node.id());
  }

  private void visit(List<Region<Block>> regions) {
    Region.walk(
        regions,
        this::visit,
        (_, construct, _) -> {
          switch (construct) {
            case Region.If(var then, var otherwise) ->
                List.of(then, otherwise).forEach(this::visit);
            case Region.Loop(var body) -> {
              Region.map(body, block -> isLate = isLate || block.has(EarlyLoads::makesLate));
              visit(body);
            }
          }
        });
  }

  private void visit(Block block) {
    if (isLate || !block.has(node -> node instanceof MemoryNode || makesLate(node))) {
      return;
    }
    BitSet late = new BitSet();
    int limit = Math.min(MOST_BYTES, bytesTaken + MOST_BYTES_IN_BLOCK);
    for (DagNode node : Schedule.of(block)) {
      if (makesLate(node) || follows(node, late)) {
        late.set(node.id());
      } else if (node instanceof LoadNode load
          && load.access().space() == Space.GLOBAL
          && Math.min(load.access().bytes(), load.access().alignment()) >= 4
          && bytesTaken < limit) {
        bytesTaken += load.access().bytes();
        early.set(node.id());
      }
    }
    isLate = !late.isEmpty();
  }

  private static boolean follows(DagNode node, BitSet earlier) {
    for (int index = 0; index < node.operandCount(); index++) {
      Value operand = node.operand(index);
      if (operand.type() == ValueType.CHAIN && earlier.get(operand.node().id())) {
        return true;
      }
    }
    return false;
  }

  private static boolean makesLate(DagNode node) {
    return node instanceof MemoryNode access
        ? access.access().space() == Space.GLOBAL
            && (access.access().isVolatile() || !(node instanceof LoadNode))
        : node instanceof FenceNode fence && fence.acquires();
  }
}
