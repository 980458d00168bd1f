package dev.lowtide.emulator.engine;

/** Work on a wave as a whole, for the rare instruction that no other micro-op describes. */
@FunctionalInterface
public interface WaveAction {
  void run(Wave wave);
}
