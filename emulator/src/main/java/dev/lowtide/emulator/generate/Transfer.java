package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import org.jspecify.annotations.Nullable;

/** What generated code calls to make a {@link Move}, between memory and rows of the workspace. */
interface Transfer {
  static Transfer of(Move move, Schedule.Slots slots, boolean usesVectors) {
    Cargo cargo = Cargo.of(move, slots);
    if (!move.target.offset().isEmpty()) {
      ScatteredTransfer scattered = new ScatteredTransfer(cargo, slots.offsets());
      return usesVectors ? new VectorScatteredTransfer(scattered) : scattered;
    }
    PatternedTransfer patterned = PatternedTransfer.of(cargo, move.target.pattern());
    return usesVectors ? VectorStore.of(patterned) : patterned;
  }

  /** The mapping that all the lanes fit, or null. */
  @Nullable Mapping locate(Wave wave, long base, long lanes, int[] rows);

  /** Moves the data, once the lanes have been located. */
  void run(Mapping mapping, long base, long lanes, int[] rows);
}
