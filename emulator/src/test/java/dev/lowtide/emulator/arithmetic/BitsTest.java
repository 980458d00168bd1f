package dev.lowtide.emulator.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.emulator.expression.Expression;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Operations on constants, which come out as constants, against what they stand for. */
class BitsTest {

  @Property(seed = "2")
  void carriesAreTheThirtyThirdBit(@ForAll int a, @ForAll int b, @ForAll boolean in) {
    long x = Integer.toUnsignedLong(a);
    long y = Integer.toUnsignedLong(b);
    int one = in ? 1 : 0;
    assertEquals(
        x + y + one >= 1L << 32 ? -1 : 0,
        Bits.carry(Expression.of(a), Expression.of(b), Expression.of(one).ne(0)).value());
    assertEquals(
        x - y - one < 0 ? -1 : 0,
        Bits.borrow(Expression.of(a), Expression.of(b), Expression.of(one).ne(0)).value());
  }

  @Property(seed = "3")
  void extractsFollowTheManualsCases(@ForAll int value, @ForAll int offset, @ForAll int width) {
    int start = offset & 31;
    int bits = width & 31;
    boolean inside = start + bits < 32;
    assertEquals(
        bits == 0 ? 0 : inside ? value << (32 - start - bits) >> (32 - bits) : value >> start,
        Bits.extractSigned(Expression.of(value), Expression.of(offset), Expression.of(width))
            .value());
    assertEquals(
        bits == 0 ? 0 : inside ? value << (32 - start - bits) >>> (32 - bits) : value >>> start,
        Bits.extractUnsigned(Expression.of(value), Expression.of(offset), Expression.of(width))
            .value());
  }

  @Property(seed = "4")
  void alignShiftsAPair(@ForAll int high, @ForAll int low, @ForAll int amount) {
    assertEquals(
        (int) (((long) high << 32 | Integer.toUnsignedLong(low)) >>> (amount & 31)),
        (int) Bits.align(Expression.of(high), Expression.of(low), Expression.of(amount)).value());
  }

  @Property(seed = "5")
  void byteMeanKeepsBytesApart(@ForAll int a, @ForAll int b, @ForAll int rounding) {
    for (int shift = 0; shift < 32; shift += 8) {
      assertEquals(
          ((a >> shift & 255) + (b >> shift & 255) + (rounding >> shift & 1)) / 2,
          Bits.byteMean(Expression.of(a), Expression.of(b), Expression.of(rounding)).value()
                  >> shift
              & 255);
    }
  }
}
