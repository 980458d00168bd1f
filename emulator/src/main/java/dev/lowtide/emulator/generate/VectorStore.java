package dev.lowtide.emulator.generate;

import static java.util.Objects.requireNonNull;
import static jdk.incubator.vector.VectorOperators.I2B;

import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.memory.Mapping;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * Stores whole vectors where neighbouring lanes fill neighbouring memory. It takes at most eight
 * lanes at a time, which is also a row of a narrow group. Memory is always seen as bytes, since
 * HotSpot has no other way to store a vector in a byte array. Each method makes its own store,
 * since HotSpot would box a vector for a helper that it did not inline.
 */
record VectorStore(PatternedTransfer plain) implements Transfer {
  private static final VectorSpecies<Integer> INTS =
      IntVector.SPECIES_PREFERRED.length() < 8 ? IntVector.SPECIES_128 : IntVector.SPECIES_256;
  private static final int WIDTH = INTS.length();
  private static final long ALL = (1L << WIDTH) - 1;
  private static final VectorSpecies<Byte> BYTES = INTS.withLanes(byte.class);

  private static final int[] QUARTERS = IntStream.range(0, 4 * WIDTH).map(i -> i / 4).toArray();
  private static final int[] HALVES = IntStream.range(0, 2 * WIDTH).map(i -> i / 2).toArray();
  private static final VectorMask<Integer> ODD = VectorMask.fromLong(INTS, 0xaa);
  private static final VectorMask<Integer> UPPER_PAIRS = VectorMask.fromLong(INTS, 0xcc);

  static Transfer of(PatternedTransfer plain) {
    Cargo cargo = plain.cargo();
    int size = cargo.access().size();
    // Vectors may be stored out of their order, so no two lanes may share an address.
    boolean isDense = plain.pattern().isStrided(size, WIDTH) && plain.pattern().pitch() >= size;
    boolean suits = size == 4 || size == 8 || size == 16 || (size == 1 && WIDTH == 8);
    return isDense && suits && !cargo.loads() && cargo.update() == null
        ? new VectorStore(plain)
        : plain;
  }

  @Override
  public @Nullable Mapping locate(Wave wave, long base, long lanes, int[] rows) {
    return plain.locate(wave, base, lanes);
  }

  @Override
  public void run(Mapping mapping, long base, long lanes, int[] rows) {
    int start = (int) (base - mapping.base());
    int size = plain.cargo().access().size();
    int slot = plain.cargo().slot();
    long left = 0;
    if (size == 4 && lanes != -1 && plain.cargo().access().space() == Space.LOCAL) {
      blend(
          requireNonNull(mapping.array()),
          mapping.origin() + start,
          plain.offsets(),
          lanes,
          rows,
          slot);
    } else if (size == 4) {
      left = dwords(mapping, start, plain.offsets(), lanes, rows, slot);
    } else if (lanes != -1) {
      left = lanes;
    } else if (size == 1) {
      bytes(mapping, start, plain.offsets(), rows, slot);
    } else {
      interleave(mapping, start, plain.offsets(), rows, slot, size / 4);
    }
    if (left != 0) {
      plain.run(mapping, base, left, rows);
    }
  }

  /**
   * No other thread sees the LDS, so inactive lanes can store what is there. Its margin holds them.
   */
  private static void blend(
      byte[] array, int start, int[] offsets, long lanes, int[] rows, int slot) {
    for (long left = lanes; left != 0; ) {
      int lane = Long.numberOfTrailingZeros(left) & -WIDTH;
      ByteVector.fromArray(BYTES, array, start + offsets[lane])
          .reinterpretAsInts()
          .blend(
              IntVector.fromArray(INTS, rows, slot + lane),
              VectorMask.fromLong(INTS, lanes >>> lane))
          .reinterpretAsBytes()
          .intoArray(array, start + offsets[lane]);
      left &= -1L << WIDTH << lane;
    }
  }

  /** Returns the lanes that it leaves: those of the vectors that are not full. */
  private static long dwords(
      Mapping mapping, int start, int[] offsets, long lanes, int[] rows, int slot) {
    byte[] array = mapping.array();
    long left = lanes;
    for (int lane = 0; lane < Wave.LANES; lane = next(lane)) {
      if ((lanes >>> lane & ALL) != ALL) {
        continue;
      }
      left &= ~(ALL << lane);
      ByteVector values = IntVector.fromArray(INTS, rows, slot + lane).reinterpretAsBytes();
      if (array != null) {
        values.intoArray(array, mapping.origin() + start + offsets[lane]);
      } else {
        values.intoMemorySegment(mapping.memory(), start + offsets[lane], ByteOrder.LITTLE_ENDIAN);
      }
    }
    return left;
  }

  /** A step that HotSpot cannot count, so that it does not unroll these short loops. */
  private static int next(int lane) {
    return (lane | (WIDTH - 1)) + 1;
  }

  private static void bytes(Mapping mapping, int start, int[] offsets, int[] rows, int slot) {
    byte[] array = mapping.array();
    for (int lane = 0; lane < Wave.LANES; lane = next(lane)) {
      ByteVector values =
          (ByteVector)
              IntVector.fromArray(INTS, rows, slot + lane)
                  .convertShape(I2B, ByteVector.SPECIES_64, 0);
      if (array != null) {
        values.intoArray(array, mapping.origin() + start + offsets[lane]);
      } else {
        values.intoMemorySegment(mapping.memory(), start + offsets[lane], ByteOrder.LITTLE_ENDIAN);
      }
    }
  }

  /** Each lane has two or four dwords, from as many rows. */
  private static void interleave(
      Mapping mapping, int start, int[] offsets, int[] rows, int slot, int parts) {
    byte[] array = mapping.array();
    int upper = slot + Wave.LANES * (parts - 2);
    for (int dword = 0; dword < Wave.LANES * parts; dword = next(dword)) {
      int lane = dword >> (parts / 2) & -WIDTH;
      int done = dword - lane * parts;
      IntVector picks = IntVector.fromArray(INTS, parts == 2 ? HALVES : QUARTERS, done);
      IntVector x = picks.selectFrom(IntVector.fromArray(INTS, rows, slot + lane));
      IntVector y = picks.selectFrom(IntVector.fromArray(INTS, rows, slot + Wave.LANES + lane));
      IntVector z = picks.selectFrom(IntVector.fromArray(INTS, rows, upper + lane));
      IntVector w = picks.selectFrom(IntVector.fromArray(INTS, rows, upper + Wave.LANES + lane));
      ByteVector values = x.blend(y, ODD).blend(z.blend(w, ODD), UPPER_PAIRS).reinterpretAsBytes();
      int offset = start + offsets[lane] + 4 * done;
      if (array != null) {
        values.intoArray(array, mapping.origin() + offset);
      } else {
        values.intoMemorySegment(mapping.memory(), offset, ByteOrder.LITTLE_ENDIAN);
      }
    }
  }
}
