package dev.lowtide.polyglot;

import dev.lowtide.base.Gpu;
import dev.lowtide.run.Settings;
import java.util.List;
import java.util.Optional;

/** The options that decide what a source is built into. Contexts that agree on them share it. */
record Configuration(
    Optional<Gpu> target, Executor executor, String compiler, List<String> buildOptions) {
  enum Executor {
    EMULATOR,
    DAG,
    IR
  }

  Settings settings() {
    return new Settings(compiler, buildOptions, Settings.DEFAULT.ours());
  }
}
