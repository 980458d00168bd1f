package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.memory.Mapping;
import org.jspecify.annotations.Nullable;

/**
 * What generated code calls before a loop that loads {@link Windows}.
 *
 * @param isOnHeap whether the loop is made for an array, or for a segment
 */
record WindowCheck(PatternedTransfer transfer, int reach, boolean isOnHeap) {
  /** The mapping that the lanes fit, if the loop can also read all its windows there. */
  @Nullable Mapping locate(Wave wave, long base, long lanes) {
    Mapping mapping = transfer.locate(wave, base, lanes);
    if (mapping == null) {
      return null;
    }
    byte[] array = mapping.array();
    long start = base - mapping.base() + mapping.origin();
    return (array != null) == isOnHeap
            && start >= 0
            && start <= (array == null ? mapping.size() : array.length) - reach
        ? mapping
        : null;
  }
}
