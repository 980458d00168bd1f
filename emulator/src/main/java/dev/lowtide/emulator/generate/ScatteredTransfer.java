package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.memory.Mapping;
import org.jspecify.annotations.Nullable;

/**
 * A transfer at a base plus offsets that each lane has computed.
 *
 * @param slot where the offsets' low halves start in the workspace, with the high ones after them.
 *     Locating turns the low halves into offsets in the mapping.
 */
record ScatteredTransfer(Cargo cargo, int slot) implements Transfer {
  /** The mapping of the first lane. */
  Mapping find(Wave wave, long base, long lanes, int[] rows) {
    return wave.memory.find(
        cargo.access().space(),
        base + offset(rows, Long.numberOfTrailingZeros(lanes) % Wave.LANES));
  }

  private long offset(int[] rows, int lane) {
    return Sort.join(rows[slot + lane], rows[slot + Wave.LANES + lane]);
  }

  @Override
  public @Nullable Mapping locate(Wave wave, long base, long lanes, int[] rows) {
    Mapping mapping = find(wave, base, lanes, rows);
    long start = base - mapping.base();
    long last = (long) mapping.size() - cargo.access().size();
    long signs = 0;
    long bits = 0;
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      long offset = start + offset(rows, lane);
      signs |= last - offset;
      bits |= offset;
      rows[slot + lane] = (int) offset;
    }
    boolean fits = (signs | bits) >= 0 && (bits & (cargo.access().alignment() - 1)) == 0;
    return fits && (lanes == 0 || cargo.admits(mapping)) ? mapping : null;
  }

  @Override
  public void run(Mapping mapping, long base, long lanes, int[] rows) {
    cargo.move(mapping, 0, rows, slot, lanes, rows);
  }
}
