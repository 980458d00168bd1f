package dev.lowtide.run;

import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.LaunchResult;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is reported of a run on the emulator, besides its results.
 *
 * @param trace gets a line for each instruction of {@code wave}
 */
public record Observation(
    long wave, @Nullable Consumer<String> trace, @Nullable ProfileListener profile) {
  public static final Observation NONE = new Observation(0, null, null);

  /** Gets the count of each mnemonic, the share of active lanes, and the bytes moved. */
  public interface ProfileListener {
    void accept(Map<String, Long> mix, double laneUse, Map<String, Long> traffic);
  }

  LaunchOptions applyTo(LaunchOptions options) {
    LaunchOptions traced =
        trace == null ? options : options.withTrace(new LaunchOptions.Trace(wave, trace));
    return profile == null ? traced : traced.withProfile();
  }

  void report(LaunchResult result) {
    LaunchResult.Profile counts = result.profile();
    if (profile != null && counts != null) {
      profile.accept(counts.mix(), counts.laneUse(), counts.traffic());
    }
  }
}
