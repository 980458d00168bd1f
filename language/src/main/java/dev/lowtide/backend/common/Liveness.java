package dev.lowtide.backend.common;

import java.util.List;

/**
 * Finds where a dword is live by walking back from each read to the writes that reach it. It takes
 * time in proportion to the result, and needs no SSA form.
 *
 * <p>Instruction {@code i} reads at position {@code 2i} and writes at {@code 2i + 1}, so a result
 * may take the register of a source that is read for the last time.
 */
final class Liveness {
  private final List<FlowBlock> blocks;

  /** The first instruction of each block, and then the number of instructions. */
  private final Numbers firsts = new Numbers();

  /** For each block, the last query in which the dword was live on entry. */
  private final int[] visited;

  private final Numbers liveOut = new Numbers();
  private int query;

  Liveness(List<FlowBlock> blocks) {
    this.blocks = blocks;
    visited = new int[blocks.size()];
    firsts.add(0);
    for (FlowBlock block : blocks) {
      firsts.add(firsts.get(firsts.size() - 1) + block.steps().size());
    }
  }

  /** The range of a dword that the given instructions write, in ascending order, and read. */
  LiveRange of(Numbers writes, Numbers reads) {
    query++;
    LiveRange range = new LiveRange();
    for (int index = 0; index < writes.size(); index++) {
      range.add(2 * writes.get(index) + 1, 2 * writes.get(index) + 2);
    }
    int block = 0;
    for (int index = 0; index < reads.size(); index++) {
      int read = reads.get(index);
      if (read < firsts.get(block) || read >= firsts.get(block + 1)) {
        block = firsts.lastBelow(read + 1);
      }
      reachBack(range, writes, block, 2 * read + 1);
    }
    while (liveOut.size() > 0) {
      block = liveOut.remove(liveOut.size() - 1);
      reachBack(range, writes, block, 2 * firsts.get(block + 1));
    }
    return range;
  }

  private void reachBack(LiveRange range, Numbers writes, int block, int end) {
    int last = writes.lastBelow(end / 2);
    if (last >= 0 && writes.get(last) >= firsts.get(block)) {
      range.add(2 * writes.get(last) + 1, end);
      return;
    }
    range.add(2 * firsts.get(block), end);
    if (visited[block] != query) {
      visited[block] = query;
      for (int predecessor : blocks.get(block).predecessors()) {
        liveOut.add(predecessor);
      }
    }
  }
}
