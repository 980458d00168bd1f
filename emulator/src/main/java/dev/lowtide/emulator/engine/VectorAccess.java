package dev.lowtide.emulator.engine;

import static jdk.incubator.vector.VectorOperators.NE;

import dev.lowtide.emulator.simd.Vectors;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * Loads and stores a vector of lanes at a time, where their addresses are consecutive or equal.
 * Graal's code calls these methods, and HotSpot compiles them once for all instructions. They pass
 * no vector to a helper, since HotSpot would box it whenever it chose not to inline that.
 */
final class VectorAccess {
  private static final VectorSpecies<Integer> INTS = Vectors.INTS;
  private static final int ALL = (1 << Vectors.WIDTH) - 1;
  private static final int[] STEPS =
      IntStream.range(0, Vectors.WIDTH).map(lane -> 4 * lane).toArray();

  private VectorAccess() {}

  /**
   * Loads dword {@code part} of the access, and returns the lanes that it has left out. Those are
   * the same for every part.
   */
  static long load(Window window, long lanes, int[] lows, int[] highs, int part, int[] result) {
    long left = 0;
    int shift = window.shift() + 4 * part;
    IntVector steps = IntVector.fromArray(INTS, STEPS, 0);
    IntVector high = IntVector.broadcast(INTS, window.high());
    for (int first = 0; first < Wave.LANES; first += Vectors.WIDTH) {
      int bits = (int) (lanes >>> first) & ALL;
      if (bits == 0) {
        continue;
      }
      int lead = Integer.numberOfTrailingZeros(bits);
      int leading = lows[first + lead];
      int start = leading - 4 * lead;
      IntVector low = IntVector.fromArray(INTS, lows, first);
      IntVector strays = IntVector.fromArray(INTS, highs, first).sub(high);
      if ((low.sub(start).sub(steps).or(strays).compare(NE, 0).toLong() & bits) == 0
          && holdsVector(window, start)) {
        IntVector values =
            ByteVector.fromArray(ByteVector.SPECIES_PREFERRED, window.bytes(), start + shift)
                .reinterpretAsInts();
        if (bits == ALL) {
          values.intoArray(result, first);
        } else {
          values.intoArray(result, first, VectorMask.fromLong(INTS, bits));
        }
      } else if (bits == ALL
          && !low.sub(leading).or(strays).compare(NE, 0).anyTrue()
          && window.holds(leading)) {
        IntVector.broadcast(INTS, window.dword(leading + shift)).intoArray(result, first);
      } else {
        left |= (long) bits << first;
      }
    }
    return left;
  }

  /**
   * Stores a dword, lowest lane first, and returns the lanes from the first that the window does
   * not hold.
   */
  static long store(Window window, long lanes, int[] lows, int[] highs, int[] data) {
    for (int first = 0; first < Wave.LANES; first += Vectors.WIDTH) {
      long chunk = (long) ALL << first;
      int start = lows[first];
      IntVector distances =
          IntVector.fromArray(INTS, lows, first)
              .sub(start)
              .sub(IntVector.fromArray(INTS, STEPS, 0));
      IntVector strays = IntVector.fromArray(INTS, highs, first).sub(window.high());
      if ((lanes & chunk) == chunk
          && !distances.or(strays).compare(NE, 0).anyTrue()
          && holdsVector(window, start)) {
        IntVector.fromArray(INTS, data, first)
            .reinterpretAsBytes()
            .intoArray(window.bytes(), start + window.shift());
        continue;
      }
      long left = window.scatter(lanes & chunk, lows, highs, data);
      if (left != 0) {
        return lanes & -Long.lowestOneBit(left);
      }
    }
    return 0;
  }

  private static boolean holdsVector(Window window, int start) {
    return window.holds(start) && window.holds(start + 4 * (Vectors.WIDTH - 1));
  }
}
