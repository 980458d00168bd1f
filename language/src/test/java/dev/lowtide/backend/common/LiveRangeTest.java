package dev.lowtide.backend.common;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class LiveRangeTest {
  @Property(seed = "1", tries = 500)
  void actsAsASetOfPositions(
      @ForAll @Size(max = 12) List<@IntRange(max = 299) Integer> first,
      @ForAll @Size(max = 12) List<@IntRange(max = 299) Integer> second) {
    BitSet firstSet = new BitSet();
    BitSet secondSet = new BitSet();
    LiveRange one = range(first, firstSet);
    LiveRange other = range(second, secondSet);
    assertEquals(firstSet.stream().filter(secondSet::get).count(), one.common(other).length());

    LiveRange union = one.union(other);
    firstSet.or(secondSet);
    int end = 0;
    for (int interval = 0; interval < union.intervals(); interval++) {
      assertEquals(firstSet.nextSetBit(end), union.start(interval));
      end = firstSet.nextClearBit(union.start(interval));
      assertEquals(end, union.end(interval));
    }
    assertEquals(firstSet.cardinality(), union.length());
  }

  /** Each code is a start, times five, plus a length. */
  private static LiveRange range(List<Integer> codes, BitSet positions) {
    LiveRange range = new LiveRange();
    for (int code : codes) {
      range.add(code / 5, code / 5 + code % 5);
      positions.set(code / 5, code / 5 + code % 5);
    }
    return range;
  }
}
