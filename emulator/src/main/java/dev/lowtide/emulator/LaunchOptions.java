package dev.lowtide.emulator;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to run a launch. Start from {@link #of} and add the rest with the {@code with} methods.
 *
 * @param threads how many work-groups may run at once
 * @param maxSteps how many instructions one wave may execute
 * @param lenient whether an access out of bounds reads zero or is dropped, instead of faulting
 * @param wildRegisters whether a relative register of SI past the declared ones is only a warning.
 *     As on a card, register 0 is read in its place, and a write is dropped
 * @param junkSeed seeds what unset registers, LDS and scratch hold; with 0 they hold zeros
 * @param bias where in its documented error an approximate instruction lands
 * @param profile whether to fill in {@link LaunchResult#profile}, which is slow
 * @param trace the wave to trace, if any
 * @param driver if there is one, it gets each turn of each wave on the launching thread, and must
 *     step the wave until it stops running
 */
public record LaunchOptions(
    int threads,
    long maxSteps,
    boolean lenient,
    boolean wildRegisters,
    long junkSeed,
    Bias bias,
    boolean profile,
    @Nullable Trace trace,
    @Nullable Consumer<SteppedWave> driver) {
  /**
   * Which neighbour of the exact value an approximate instruction gives. An exact result stays
   * exact.
   */
  public enum Bias {
    NEAREST,
    TOWARD_ZERO,
    AWAY_FROM_ZERO
  }

  /**
   * Asks for a line for each instruction of one wave, with the registers that it changes.
   *
   * @param wave counts through the waves of each work-group, and through the work-groups with x
   *     fastest
   */
  public record Trace(long wave, Consumer<String> lines) {}

  public static LaunchOptions of(int threads, long maxSteps, boolean lenient) {
    return new LaunchOptions(threads, maxSteps, lenient, false, 0, Bias.NEAREST, false, null, null);
  }

  public LaunchOptions withJunk(long seed) {
    return new LaunchOptions(
        threads, maxSteps, lenient, wildRegisters, seed, bias, profile, trace, driver);
  }

  public LaunchOptions withBias(Bias newBias) {
    return new LaunchOptions(
        threads, maxSteps, lenient, wildRegisters, junkSeed, newBias, profile, trace, driver);
  }

  public LaunchOptions withWildRegisters() {
    return new LaunchOptions(
        threads, maxSteps, lenient, true, junkSeed, bias, profile, trace, driver);
  }

  public LaunchOptions withProfile() {
    return new LaunchOptions(
        threads, maxSteps, lenient, wildRegisters, junkSeed, bias, true, trace, driver);
  }

  public LaunchOptions withTrace(Trace newTrace) {
    return new LaunchOptions(
        threads, maxSteps, lenient, wildRegisters, junkSeed, bias, profile, newTrace, driver);
  }

  public LaunchOptions drivenBy(Consumer<SteppedWave> newDriver) {
    return new LaunchOptions(
        1, maxSteps, lenient, wildRegisters, junkSeed, bias, profile, trace, newDriver);
  }
}
