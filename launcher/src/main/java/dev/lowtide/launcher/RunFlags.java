package dev.lowtide.launcher;

import dev.lowtide.api.Options;
import picocli.CommandLine.Option;

/** The flags of the commands that run kernels. */
final class RunFlags {
  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description =
          "How many instructions a wave or work-item may execute. Default: "
              + Options.DEFAULT_MAX_STEPS
              + ".")
  long maxSteps = Options.DEFAULT_MAX_STEPS;

  @Option(names = "--json", description = "Print one JSON object a line.")
  boolean json;

  Options applyTo(Options options) {
    if (maxSteps < 1) {
      throw new UsageException("--max-steps must be at least 1");
    }
    return options.withMaxSteps(maxSteps);
  }
}
