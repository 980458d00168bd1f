package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.engine.Routine;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * The tiers must agree with each other, and with a run that is observed and so drops and fuses
 * nothing.
 */
class TierTest {
  @Test
  void randomKernelsGiveTheSameResultInEveryStyle() {
    int count = 300;
    byte[] object =
        SiAssembly.kernels(LongStream.range(0, count).mapToObj(RandomSiKernels::body).toList());
    Set<Integer> outcomes = new HashSet<>();
    for (int i = 0; i < count; i++) {
      String kernel = "k" + i;
      Function<Routine.Style, int[]> run =
          style ->
              SiAssembly.run(
                  object,
                  kernel,
                  LaunchGrid.linear(64, 64),
                  new int[RandomSiKernels.BUFFER_INTS],
                  LaunchOptions.of(1, 10_000, false).withJunk(7),
                  style);
      int[] expected = run.apply(Routine.Style.OBSERVED);
      for (Routine.Style style :
          List.of(Routine.Style.TIERED, Routine.Style.FUSED, Routine.Style.FUSED_VECTORS)) {
        assertArrayEquals(expected, run.apply(style), kernel + " " + style);
      }
      outcomes.add(Arrays.hashCode(expected));
    }
    assertEquals(count, outcomes.size());
  }
}
