package dev.lowtide.emulator.generate;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.UGT;
import static jdk.incubator.vector.VectorOperators.ULT;

import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.memory.Mapping;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * Checks scattered lanes a vector at a time. Where their dwords turn out to be consecutive, it
 * moves them so too.
 */
record VectorScatteredTransfer(ScatteredTransfer plain) implements Transfer {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Byte> BYTES = INTS.withLanes(byte.class);
  private static final int WIDTH = INTS.length();
  private static final long ALL = (1L << WIDTH) - 1;
  private static final IntVector STEPS = IntVector.zero(INTS).addIndex(4);

  @Override
  public @Nullable Mapping locate(Wave wave, long base, long lanes, int[] rows) {
    Mapping mapping = plain.find(wave, base, lanes, rows);
    Access access = plain.cargo().access();
    int last = mapping.size() - access.size();
    boolean fits =
        last >= 0
            && plain.cargo().admits(mapping)
            && (strays(rows, plain.slot(), mapping.base() - base, last, access.alignment() - 1)
                    & lanes)
                == 0;
    return fits || lanes == 0 ? mapping : null;
  }

  /** The lanes that do not fit. {@code first} is the offset that leads to the mapping's start. */
  private static long strays(int[] rows, int slot, long first, int last, int misalignment) {
    IntVector low = IntVector.broadcast(INTS, (int) first);
    IntVector high = IntVector.broadcast(INTS, (int) (first >> 32));
    long strays = 0;
    for (int lane = 0; lane < Wave.LANES; lane = (lane | (WIDTH - 1)) + 1) {
      IntVector lows = IntVector.fromArray(INTS, rows, slot + lane);
      IntVector highs = IntVector.fromArray(INTS, rows, slot + Wave.LANES + lane);
      IntVector offsets = lows.sub(low);
      IntVector wrong =
          highs.sub(high).sub(1, lows.compare(ULT, low)).or(offsets.and(misalignment));
      strays |= wrong.compare(NE, 0).or(offsets.compare(UGT, last)).toLong() << lane;
      offsets.intoArray(rows, slot + lane);
    }
    return strays;
  }

  @Override
  public void run(Mapping mapping, long base, long lanes, int[] rows) {
    Cargo cargo = plain.cargo();
    boolean movesDwords = cargo.access().size() == 4 && cargo.update() == null;
    long left = movesDwords ? moveConsecutive(mapping, lanes, rows) : lanes;
    if (left != 0) {
      plain.run(mapping, base, left, rows);
    }
  }

  /** Stops at the first vector that is otherwise, and returns the lanes from there on. */
  private long moveConsecutive(Mapping mapping, long lanes, int[] rows) {
    int data = plain.cargo().slot();
    byte[] array = mapping.array();
    for (int lane = 0; lane < Wave.LANES; lane = (lane | (WIDTH - 1)) + 1) {
      int start = rows[plain.slot() + lane];
      IntVector offsets = IntVector.fromArray(INTS, rows, plain.slot() + lane);
      if ((lanes >>> lane & ALL) != ALL || offsets.sub(STEPS).compare(NE, start).anyTrue()) {
        return lanes & -1L << lane;
      }
      if (!plain.cargo().loads()) {
        ByteVector values = IntVector.fromArray(INTS, rows, data + lane).reinterpretAsBytes();
        if (array != null) {
          values.intoArray(array, mapping.origin() + start);
        } else {
          values.intoMemorySegment(mapping.memory(), start, LITTLE_ENDIAN);
        }
      } else if (array != null) {
        ByteVector.fromArray(BYTES, array, mapping.origin() + start)
            .reinterpretAsInts()
            .intoArray(rows, data + lane);
      } else {
        ByteVector.fromMemorySegment(BYTES, mapping.memory(), start, LITTLE_ENDIAN)
            .reinterpretAsInts()
            .intoArray(rows, data + lane);
      }
    }

    return 0;
  }
}
