package dev.lowtide.term;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.term.Enumeration.Ending;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** An enumeration misses no case. */
class EnumerationTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);

  private final Bits x = Bits.variable(32);
  private final Bits junk = Bits.variable(32);

  @Test
  void findsTheOneCaseThatHolds() {
    var random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      int wanted = random.nextInt(1 << 10);
      Bits low = x.field(3, 6);
      Bits high = x.field(7, 6);
      Bits truth = low.multiply(low.constant(5)).is(wanted * 5L).and(high.is(wanted >> 4));
      var cases = new Enumeration(truth);
      assertEquals(Ending.FOUND, cases.search(PATIENT));
      assertEquals(BigInteger.valueOf(wanted << 3), cases.found().get(x));
      assertTrue(new Formula(truth).value(cases.found()::get).testBit(0));
    }
  }

  @Test
  void junkCountsOnlyWhereItIsChosen() {
    Bits number = x.field(0, 8).resize(false, 32);
    assertEquals(
        Ending.NEVER,
        new Enumeration(number.isBelow(256).choose(number, junk).is(300)).search(PATIENT));
    assertEquals(
        Ending.GAVE_UP,
        new Enumeration(number.isBelow(255).choose(number, junk).is(300)).search(PATIENT));
  }

  @Test
  void givesUpOnATableAndWithoutTime() {
    assertEquals(Ending.GAVE_UP, new Enumeration(new Table(1).at(x.field(0, 1))).search(PATIENT));
    assertEquals(Ending.GAVE_UP, new Enumeration(x.field(0, 16).isBelow(0)).search(Duration.ZERO));
  }
}
