package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.tier.Tier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The tiers must agree with each other, and with a run that is observed and so drops nothing. */
class TierTest {
  @Test
  void randomKernelsGiveTheSameResultInEveryTier() {
    int count = 300;
    byte[] object =
        SiAssembly.kernels(LongStream.range(0, count).mapToObj(RandomSiKernels::body).toList());
    Set<Integer> outcomes = new HashSet<>();
    for (int i = 0; i < count; i++) {
      String kernel = "k" + i;
      Function<Tier, int[]> run =
          tier ->
              SiAssembly.run(
                  object,
                  kernel,
                  LaunchGrid.linear(64, 64),
                  new int[RandomSiKernels.BUFFER_INTS],
                  LaunchOptions.of(1, 10_000, false).withJunk(7),
                  tier);
      int[] expected = run.apply(Tier.OBSERVED);
      for (Tier tier : List.of(Tier.EVALUATOR, Tier.SCALAR, Tier.VECTOR)) {
        assertArrayEquals(expected, run.apply(tier), kernel + " " + tier);
      }
      outcomes.add(Arrays.hashCode(expected));
    }
    assertEquals(count, outcomes.size());
  }
}
