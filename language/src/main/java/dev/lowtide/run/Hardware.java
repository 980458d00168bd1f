package dev.lowtide.run;

import dev.lowtide.emulator.LaunchOptions;

/** What the emulator does where the hardware's documentation leaves a choice. */
public enum Hardware {
  PLAIN(0, LaunchOptions.Bias.NEAREST),
  JUNK(1, LaunchOptions.Bias.NEAREST),
  OTHER_JUNK(2, LaunchOptions.Bias.NEAREST),
  JUNK_AND_LOW_ESTIMATES(1, LaunchOptions.Bias.TOWARD_ZERO),
  JUNK_AND_HIGH_ESTIMATES(2, LaunchOptions.Bias.AWAY_FROM_ZERO);

  private final long junkSeed;
  private final LaunchOptions.Bias bias;

  Hardware(long junkSeed, LaunchOptions.Bias bias) {
    this.junkSeed = junkSeed;
    this.bias = bias;
  }

  LaunchOptions applyTo(LaunchOptions options) {
    return options.withJunk(junkSeed).withBias(bias);
  }
}
