package dev.lowtide.emulator.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.emulator.expression.Expression;
import org.junit.jupiter.api.Test;

class HalvesTest {
  @Test
  void everyHalfSurvivesTheWayThroughFloatButForBecomingQuiet() {
    for (int half = 0; half < 1 << 16; half++) {
      boolean isNaN = (half & 0x7fff) > 0x7c00;
      assertEquals(
          isNaN ? half | 0x200 : half,
          InMode.value(Halves.narrow(Halves.widen(Expression.of(half))), 0));
    }
  }

  @Test
  void aNaNWithOnlyLowBitsStaysOne() {
    assertEquals(0xfe00, InMode.value(Halves.narrow(Expression.of(0xff800001)), 0));
  }
}
