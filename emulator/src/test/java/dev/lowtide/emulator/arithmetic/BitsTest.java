package dev.lowtide.emulator.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The branch-free spellings, against what they stand for. */
class BitsTest {
  @Property(seed = "1")
  void comparisonsGiveMasks(@ForAll int a, @ForAll int b) {
    assertEquals(a == b ? -1 : 0, Bits.equal(a, b));
    assertEquals(a < b ? -1 : 0, Bits.less(a, b));
    assertEquals(Integer.toUnsignedLong(a) < Integer.toUnsignedLong(b) ? -1 : 0, Bits.below(a, b));
  }

  @Property(seed = "2")
  void carriesAreTheThirtyThirdBit(@ForAll int a, @ForAll int b, @ForAll boolean in) {
    long x = Integer.toUnsignedLong(a);
    long y = Integer.toUnsignedLong(b);
    int one = in ? 1 : 0;
    assertEquals(x + y + one >= 1L << 32 ? -1 : 0, Bits.carry(a, b, -one));
    assertEquals(x - y - one < 0 ? -1 : 0, Bits.borrow(a, b, -one));
  }

  @Property(seed = "3")
  void extractsFollowTheManualsCases(@ForAll int value, @ForAll int offset, @ForAll int width) {
    int start = offset & 31;
    int bits = width & 31;
    boolean inside = start + bits < 32;
    assertEquals(
        bits == 0 ? 0 : inside ? value << (32 - start - bits) >> (32 - bits) : value >> start,
        Bits.extractSigned(value, offset, width));
    assertEquals(
        bits == 0 ? 0 : inside ? value << (32 - start - bits) >>> (32 - bits) : value >>> start,
        Bits.extractUnsigned(value, offset, width));
  }

  @Property(seed = "4")
  void alignShiftsAPair(@ForAll int high, @ForAll int low, @ForAll int amount) {
    assertEquals(
        (int) (((long) high << 32 | Integer.toUnsignedLong(low)) >>> (amount & 31)),
        Bits.align(high, low, amount));
  }

  @Property(seed = "5")
  void byteMeanKeepsBytesApart(@ForAll int a, @ForAll int b, @ForAll int rounding) {
    for (int shift = 0; shift < 32; shift += 8) {
      assertEquals(
          ((a >> shift & 255) + (b >> shift & 255) + (rounding >> shift & 1)) / 2,
          Bits.byteMean(a, b, rounding) >> shift & 255);
    }
  }
}
