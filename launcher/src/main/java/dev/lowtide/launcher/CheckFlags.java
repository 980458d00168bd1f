package dev.lowtide.launcher;

import dev.lowtide.api.Options;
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

  @Mixin RunFlags run = new RunFlags();
  @Mixin BuildFlags build = new BuildFlags();

  /** The options for each of so many files. */
  Options options(int files) {
    return run.applyTo(build.options(files)).withSeed(seed);
  }
}
