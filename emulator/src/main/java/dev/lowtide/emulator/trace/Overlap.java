package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.memory.Mapping;

/**
 * Tells whether the order of the lanes matters to a store and another move. A distance is that from
 * the other's base to the store's, in the host's memory, since two buffers may be one.
 *
 * @param near the distances at which the two waves' worth of bytes overlap
 * @param own those of them at which a lane meets only itself
 */
public record Overlap(Move store, Move other, Range near, Range own) {
  /** Both ends are included. */
  public record Range(long from, long to) {
    boolean has(long distance) {
      return distance >= from && distance <= to;
    }
  }

  static Overlap of(Move store, Move other) {
    Pattern stored = store.target.pattern();
    long pitch = stored.equals(other.target.pattern()) ? stored.pitch() : 0;
    return new Overlap(
        store,
        other,
        new Range(1 - extent(store), extent(other) - 1),
        new Range(other.access.size() - pitch, pitch - store.access.size()));
  }

  private static long extent(Move move) {
    return move.target.pattern().span() + move.access.size();
  }

  public boolean matters(Mapping stored, long storeBase, Mapping mapping, long base) {
    if (stored.array() != mapping.array()) {
      return false;
    }
    long distance = stored.gapTo(mapping) + (storeBase - stored.base()) - (base - mapping.base());
    return near.has(distance) && !own.has(distance);
  }
}
