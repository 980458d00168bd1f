package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.expression.Sort;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Compares all offsets of a compact pattern with a number at once. */
final class Ranks {
  private final int[] sorted;

  /** For each count of the least offsets, the lanes that have them. */
  private final long[] lanes;

  Ranks(Pattern pattern) {
    sorted = IntStream.of(pattern.toArray()).sorted().distinct().toArray();
    lanes = new long[sorted.length + 1];
    for (int lane = 0; lane < Pattern.LANES; lane++) {
      for (int rank = Arrays.binarySearch(sorted, pattern.at(lane)); rank < sorted.length; rank++) {
        lanes[rank + 1] |= 1L << lane;
      }
    }
  }

  /** The mask of the lanes whose offset is less than a 64-bit limit. */
  Expression below(Expression limit) {
    return Expression.call(Sort.I64, (a, _, _, _) -> below(a), limit);
  }

  private long below(long limit) {
    int last = sorted[sorted.length - 1];
    int clamped = (int) Math.max(0, Math.min(limit, last + 1));
    if (last == sorted.length - 1) {
      return lanes[clamped];
    }
    int found = Arrays.binarySearch(sorted, clamped);
    return lanes[found < 0 ? ~found : found];
  }
}
