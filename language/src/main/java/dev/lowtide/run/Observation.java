package dev.lowtide.run;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.LaunchResult;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is reported of a run on the emulator, besides its results.
 *
 * @param trace gets a line for each instruction of {@code wave}
 * @param origins gets how many instructions were executed for each instruction of the IR
 */
public record Observation(
    long wave,
    @Nullable Consumer<String> trace,
    @Nullable ProfileListener profile,
    @Nullable Consumer<Map<SourceLocation, Long>> origins) {
  public static final Observation NONE = new Observation(0, null, null, null);

  /** Gets the count of each mnemonic, the share of active lanes, and the bytes moved. */
  public interface ProfileListener {
    void accept(Map<String, Long> mix, double laneUse, Map<String, Long> traffic);
  }

  public Observation withOrigins(Consumer<Map<SourceLocation, Long>> listener) {
    return new Observation(wave, trace, profile, listener);
  }

  LaunchOptions applyTo(LaunchOptions options) {
    LaunchOptions traced =
        trace == null ? options : options.withTrace(new LaunchOptions.Trace(wave, trace));
    return profile == null && origins == null ? traced : traced.withProfile();
  }

  void report(LaunchResult result, Supplier<Map<Integer, SourceLocation>> places) {
    LaunchResult.Profile counts = result.profile();
    if (profile != null && counts != null) {
      profile.accept(counts.mix(), counts.laneUse(), counts.traffic());
    }
    if (origins != null && counts != null) {
      Map<SourceLocation, Long> sums = new HashMap<>();
      counts
          .addresses()
          .forEach(
              (address, count) ->
                  Optional.ofNullable(places.get().get(address))
                      .ifPresent(place -> sums.merge(place, count, Long::sum)));
      origins.accept(sums);
    }
  }
}
