package dev.lowtide.machine;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/**
 * Finds where a dword is live by walking back from each read to the writes that reach it. It takes
 * time in proportion to the result, and needs no SSA form.
 *
 * <p>Instruction {@code i} reads at position {@code 2i} and writes at {@code 2i + 1}, so a result
 * may take the register of a source that is read for the last time.
 */
final class Liveness {
  /** A block's first instruction, the one after its last, and the indices of its predecessors. */
  record Span(int first, int end, List<Integer> predecessors) {}

  /** An instruction that reads a dword, and its block. */
  record Read(int block, int instruction) {}

  private final List<Span> blocks;

  /** For each block, the last query in which the dword was live on entry. */
  private final int[] visited;

  private int query;

  Liveness(List<Span> blocks) {
    this.blocks = blocks;
    visited = new int[blocks.size()];
  }

  /** The range of a dword that the given instructions write, in ascending order, and read. */
  LiveRange of(List<Integer> writes, List<Read> reads) {
    query++;
    LiveRange range = new LiveRange();
    writes.forEach(write -> range.add(2 * write + 1, 2 * write + 2));
    Deque<Integer> liveOut = new ArrayDeque<>();
    for (Read read : reads) {
      reachBack(
          range, writes, read.block(), read.instruction(), 2 * read.instruction() + 1, liveOut);
    }
    while (!liveOut.isEmpty()) {
      int block = liveOut.pop();
      int end = blocks.get(block).end();
      reachBack(range, writes, block, end, 2 * end, liveOut);
    }
    return range;
  }

  private void reachBack(
      LiveRange range,
      List<Integer> writes,
      int block,
      int before,
      int end,
      Deque<Integer> liveOut) {
    Span span = blocks.get(block);
    int found = Collections.binarySearch(writes, before);
    int last = (found >= 0 ? found : -found - 1) - 1;
    if (last >= 0 && writes.get(last) >= span.first()) {
      range.add(2 * writes.get(last) + 1, end);
      return;
    }
    range.add(2 * span.first(), end);
    if (visited[block] != query) {
      visited[block] = query;
      span.predecessors().forEach(liveOut::push);
    }
  }
}
