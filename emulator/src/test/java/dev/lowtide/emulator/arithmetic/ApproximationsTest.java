package dev.lowtide.emulator.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ApproximationsTest {
  private static final int DOWN = Mode.of(LaunchOptions.Bias.TOWARD_ZERO);
  private static final int UP = Mode.of(LaunchOptions.Bias.AWAY_FROM_ZERO);

  @Property(seed = "1")
  void theBiasesGiveTheTwoNeighboursOfTheExactReciprocal(@ForAll short number) {
    int divisor = Math.abs(number) + 1;
    float below = Approximations.round(1.0 / divisor, DOWN);
    float above = Approximations.round(1.0 / divisor, UP);
    assertTrue((double) below * divisor <= 1 && (double) above * divisor >= 1);
    assertEquals(Integer.bitCount(divisor) == 1 ? below : Math.nextUp(below), above);
    assertEquals(-above, Approximations.round(-1.0 / divisor, UP));
  }

  @Test
  void exactResultsStayExact() {
    for (int mode : List.of(DOWN, UP)) {
      for (int power = -126; power < 128; power++) {
        assertEquals(
            power, Approximations.round(Approximations.log2(Math.scalb(1.0, power)), mode));
        assertEquals(
            Math.scalb(1f, power),
            Sort.F32.number(
                InMode.value(
                    Approximations.round(Approximations.exp2(Expression.of(power).to(Sort.F64))),
                    mode)));
      }
      assertEquals(1f, Approximations.round(Approximations.sine(0.25), mode));
      assertEquals(-1f, Approximations.round(Approximations.cosine(0.5), mode));
      assertEquals(0f, Approximations.round(Approximations.cosine(0.75), mode));
      assertEquals(
          0.125,
          Sort.F64.number(
              InMode.value(
                  Approximations.roundDouble(Expression.constant(Sort.F64, Sort.F64.encode(0.125))),
                  mode)));
    }
  }
}
