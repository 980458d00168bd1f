package dev.lowtide.check;

import dev.lowtide.check.inputs.Pins;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * How launches are generated for a function.
 *
 * @param launches exactly how many; or empty for as many as the function seems to need
 * @param budget after which no more are started
 */
public record Search(long seed, OptionalInt launches, Duration budget, Pins pins) {
  public static final Search DEFAULT =
      new Search(0, OptionalInt.empty(), Duration.ofSeconds(30), Pins.NONE);
}
