package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import org.jspecify.annotations.Nullable;

/**
 * What generated code calls before a loop that moves {@link Windows}.
 *
 * @param isOnHeap whether the loop is made for an array, or for a segment
 */
record WindowCheck(PatternedTransfer transfer, int reach, boolean isOnHeap) implements Fit {
  /** A store's windows hold nothing but its lanes. */
  static WindowCheck of(Move move, PatternedTransfer transfer) {
    int width = VectorApi.width();
    int reach =
        move.loads() ? Math.max(Windows.reach(move, width), Windows.reach(move, width / 2)) : 0;
    return new WindowCheck(transfer, reach, move.isOnHeap());
  }

  /** The mapping that the lanes fit, if the loop can also reach all its windows there. */
  @Nullable Mapping locate(Wave wave, long base, long lanes) {
    Mapping mapping = transfer.locate(wave, base, lanes);
    return mapping != null && reaches(mapping, base) ? mapping : null;
  }

  @Override
  public boolean fits(Mapping mapping, long base) {
    return transfer.fits(mapping, base) && reaches(mapping, base);
  }

  private boolean reaches(Mapping mapping, long base) {
    byte[] array = mapping.array();
    long start = base - mapping.base() + mapping.origin();
    return (array != null) == isOnHeap
        && start >= 0
        && start <= (array == null ? mapping.size() : array.length) - reach;
  }
}
