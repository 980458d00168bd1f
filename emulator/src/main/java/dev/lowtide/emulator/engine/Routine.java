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
    /** Fused from the start. Slow without Graal, but it lets any JVM compare the two tiers. */
    FUSED,
    /** Interpreted, with every instruction and access reported to the {@link Supervisor}. */
    OBSERVED
  }

  private static final int SEGMENT_BLOCKS = 32;
  private static final int SEGMENT_INSTRUCTIONS = 250;

  private final List<Block> blocks;
  private final Segment[] segmentOfBlock;
  private final int entry;

  Routine(List<Block> blocks, int entry, Style style) {
    this.blocks = blocks;
    this.entry = entry;
    segmentOfBlock = new Segment[blocks.size()];
    for (int start = 0, end = 0; start < blocks.size(); start = end) {
      for (int size = 0;
          end < blocks.size() && end - start < SEGMENT_BLOCKS && size < SEGMENT_INSTRUCTIONS;
          end++) {
        size += blocks.get(end).instructions;
      }
      Arrays.fill(segmentOfBlock, start, end, new Segment(blocks.subList(start, end), style));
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
