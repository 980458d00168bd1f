package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.memory.Mapping;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A transfer at a base plus aligned offsets that are known, so that one check covers all lanes.
 *
 * @param isConsecutive whether it is a plain copy of 64 dwords
 */
@SuppressWarnings("ArrayRecordComponent") // HotSpot takes a record's fields as constants.
record PatternedTransfer(
    Cargo cargo, Pattern pattern, int[] offsets, int span, boolean isConsecutive)
    implements Transfer, Fit {
  static PatternedTransfer of(Cargo cargo, Pattern pattern) {
    boolean isConsecutive =
        cargo.access().size() == 4 && cargo.update() == null && pattern.isStrided(4, Wave.LANES);
    return new PatternedTransfer(
        cargo, pattern, pattern.toArray(), (int) pattern.span(), isConsecutive);
  }

  @Override
  public @Nullable Mapping locate(Wave wave, long base, long lanes, int[] rows) {
    return locate(wave, base, lanes);
  }

  @Nullable Mapping locate(Wave wave, long base, long lanes) {
    Mapping mapping = wave.memory.find(cargo.access().space(), base);
    return fits(mapping, base) ? mapping : locateSome(wave, base, lanes);
  }

  @Override
  public boolean fits(Mapping mapping, long base) {
    long start = base - mapping.base();
    return cargo.access().fits(mapping, start)
        && mapping.holds(start + span, cargo.access().size())
        && cargo.admits(mapping);
  }

  /** Inactive lanes may lie outside. */
  private @Nullable Mapping locateSome(Wave wave, long base, long lanes) {
    if (lanes == 0) {
      return Mapping.NOTHING;
    }
    Mapping mapping = cargo.access().locate(wave, base + pattern.lowest(lanes));
    return mapping != null
            && cargo.admits(mapping)
            && cargo.access().fits(mapping, base + pattern.highest(lanes) - mapping.base())
        ? mapping
        : null;
  }

  @Override
  public void run(Mapping mapping, long base, long lanes, int[] rows) {
    int start = (int) (base - mapping.base());
    ValueLayout dword = ValueLayout.JAVA_INT_UNALIGNED;
    if (!isConsecutive || lanes != -1 || dword.order() != ByteOrder.LITTLE_ENDIAN) {
      cargo.move(mapping, start, offsets, 0, lanes, rows);
    } else if (cargo.loads()) {
      MemorySegment.copy(mapping.memory(), dword, start, rows, cargo.slot(), Wave.LANES);
    } else {
      MemorySegment.copy(rows, cargo.slot(), mapping.memory(), dword, start, Wave.LANES);
    }
  }
}
