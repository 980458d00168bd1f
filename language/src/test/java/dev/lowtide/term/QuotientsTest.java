package dev.lowtide.term;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** True division is among the things that a hidden one may be. */
class QuotientsTest {
  @Test
  void withTrueDividersEveryTermKeepsItsValue() {
    var honest = new Quotients(7, (x, y) -> x.divide(false, y), (x, y) -> x.remainder(false, y));
    Bits x = Bits.variable(5);
    for (Bits y : List.of(Bits.variable(5), x.constant(0), x.constant(3), x.constant(-16))) {
      for (boolean signed : List.of(false, true)) {
        for (Bits term : List.of(x.divide(signed, y), x.remainder(signed, y))) {
          Bits differs = honest.in(new Formula(term)).differsFrom(term);
          assertEquals(
              Enumeration.Ending.NEVER, new Enumeration(differs).search(Duration.ofMinutes(2)));
        }
      }
    }
  }
}
