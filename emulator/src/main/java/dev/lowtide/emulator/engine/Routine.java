package dev.lowtide.emulator.engine;

import java.util.Arrays;
import java.util.List;

/**
 * The code that direct branches reach from one entry, ready to run. Threads and launches share it.
 */
public final class Routine {
  /** How a routine runs. */
  public enum Style {
    /** Interpreted at first, and fused once Truffle has compiled it. */
    TIERED,
    /**
     * The same, with vectors of lanes where that is possible. It needs the Vector API, and no
     * approximation bias.
     */
    TIERED_VECTORS,
    /** Fused from the start. Slow without Graal, but it lets any JVM compare the tiers. */
    FUSED,
    FUSED_VECTORS,
    /** Interpreted, with every instruction and access reported to the {@link Supervisor}. */
    OBSERVED;

    boolean usesVectors() {
      return this == TIERED_VECTORS || this == FUSED_VECTORS;
    }

    boolean isTiered() {
      return this == TIERED || this == TIERED_VECTORS;
    }

    boolean isFused() {
      return this == FUSED || this == FUSED_VECTORS;
    }
  }

  private static final int SEGMENT_BLOCKS = 32;

  /** The most {@link Step#weight} in a segment, give or take an instruction. */
  static final int SEGMENT_WEIGHT = 240;

  private final List<Block> blocks;
  private final Segment[] segmentOfBlock;
  private final int entry;
  private final int[] rowsReadFirst;

  Routine(List<Block> blocks, int entry, int[] rowsReadFirst, Style style) {
    this.rowsReadFirst = rowsReadFirst;
    this.blocks = blocks;
    this.entry = entry;
    segmentOfBlock = new Segment[blocks.size()];
    for (int start = 0, end = 0; start < blocks.size(); start = end) {
      int weight = blocks.get(end++).weight;
      while (end < blocks.size()
          && end - start < SEGMENT_BLOCKS
          && weight + blocks.get(end).weight <= SEGMENT_WEIGHT) {
        weight += blocks.get(end++).weight;
      }
      Arrays.fill(segmentOfBlock, start, end, new Segment(blocks.subList(start, end), style));
    }
  }

  /** Zeroes the rows that the routine may read before it has written them. */
  public void clearRows(Wave wave) {
    for (int row : rowsReadFirst) {
      Arrays.fill(wave.rows[row], 0);
    }
  }

  public void enter(Wave wave) {
    wave.block = entry;
    wave.state = Wave.State.RUNNING;
  }

  /**
   * Runs a wave until it stops running, or has executed at least {@code pause} instructions in all.
   */
  public void run(Wave wave, long pause) {
    wave.pause = pause;
    while (wave.state == Wave.State.RUNNING && wave.steps < pause) {
      segmentOfBlock[wave.block].run(wave);
    }
  }

  /** The instruction that a paused wave will execute next. */
  public Site next(Wave wave) {
    return blocks.get(wave.block).site;
  }
}
