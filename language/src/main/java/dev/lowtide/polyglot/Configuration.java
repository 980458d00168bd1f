package dev.lowtide.polyglot;

import dev.lowtide.base.Gpu;
import dev.lowtide.run.Settings;
import java.util.List;
import java.util.Optional;

/** The options that decide what a source is built into. Contexts that agree on them share it. */
record Configuration(
    Optional<Gpu> target, Optional<Executor> executor, String compiler, List<String> buildOptions) {
  enum Executor {
    EMULATOR,
    DAG,
    IR
  }

  /**
   * Whether tools see machine code. That takes an embedder who has asked for the emulator, or for
   * llc.
   */
  boolean showsMachineCode() {
    return executor.map(Executor.EMULATOR::equals).orElse(settings().usesLlc());
  }

  Settings settings() {
    return new Settings(compiler, buildOptions, Settings.DEFAULT.ours());
  }
}
