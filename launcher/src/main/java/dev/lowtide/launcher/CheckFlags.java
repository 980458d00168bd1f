package dev.lowtide.launcher;

import dev.lowtide.api.Options;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags of the commands that check a program: {@code check}, {@code reduce} and {@code
 * explain}.
 */
final class CheckFlags {
  @Mixin LaunchFlags launch = new LaunchFlags();

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The seed of generated launches. Default: 0.")
  long seed;

  @Option(
      names = "--launches",
      paramLabel = "N",
      description =
          "How many launches to generate. Default: until there are enough and no new code is reached.")
  @Nullable Integer launches;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long to generate launches for one function. Default: 30.")
  @Nullable Integer seconds;

  @Option(
      names = "--tolerance",
      paramLabel = "ULPS",
      description =
          "How far a float may be off where the IR gives no bound. Further is a mismatch.")
  @Nullable Long tolerance;

  @Mixin RunFlags run = new RunFlags();
  @Mixin BuildFlags build = new BuildFlags();

  /** The options for each of so many files. */
  Options options(int files) {
    Options options = run.applyTo(build.options(files)).withSeed(seed);
    if (launches != null) {
      options = options.withLaunches(atLeast(1, launches, "--launches"));
    }
    if (seconds != null) {
      options = options.withSeconds(atLeast(1, seconds, "--seconds"));
    }
    return tolerance == null
        ? options
        : options.withTolerance(atLeast(0, tolerance, "--tolerance"));
  }

  static <T extends Number> T atLeast(int least, T value, String flag) {
    if (value.longValue() < least) {
      throw new UsageException(flag + " must be at least " + least);
    }
    return value;
  }
}
