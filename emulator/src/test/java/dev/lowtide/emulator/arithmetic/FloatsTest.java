package dev.lowtide.emulator.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FloatsTest {
  @Test
  void everyHalfSurvivesTheWayThroughFloatButForBecomingQuiet() {
    for (int half = 0; half < 1 << 16; half++) {
      boolean isNaN = (half & 0x7fff) > 0x7c00;
      assertEquals(isNaN ? half | 0x200 : half, Floats.narrowToHalf(Floats.widenHalf(half, 0), 0));
    }
  }

  @Test
  void aNaNWithOnlyLowBitsStaysOne() {
    assertEquals(0xfe00, Floats.narrowToHalf(0xff800001, 0));
  }
}
