package dev.lowtide.backend.si.select;

import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Schedule;
import dev.lowtide.dag.nodes.memory.LoadNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Starts loads in batches, ahead of the arithmetic around them, so that their latencies overlap.
 */
final class LoadBatches {
  /** How many IR instructions a load may move back past. */
  private static final int REACH = 48;

  /** How many VGPRs a batch may fill. With 24 in all, a compute unit still holds its most waves. */
  private static final int MOST_DWORDS = 8;

  private LoadBatches() {}

  static List<DagNode> schedule(Block block, Selection selection) {
    List<DagNode> loads = new ArrayList<>(block.nodes());
    loads.removeIf(node -> !(node instanceof LoadNode));
    loads.sort(Comparator.comparingInt(load -> load.origin().order()));
    Map<DagNode, Integer> places = new HashMap<>();
    int start = 0;
    int dwords = 0;
    for (DagNode load : loads) {
      int order = load.origin().order();
      int size = selection.isScalar(load) ? 0 : Selection.size(load.result());
      if (order - order % REACH > start || dwords + size > MOST_DWORDS) {
        start = order - order % REACH > start ? order - order % REACH : order;
        dwords = 0;
      }
      dwords += size;
      places.put(load, start - 1);
    }
    return Schedule.of(
        block,
        node -> node instanceof LoadNode ? places.getOrDefault(node, 0) : node.origin().order());
  }
}
