package dev.lowtide.emulator.engine;

/** Work on a wave as a whole. Truffle compiles it with whatever it captures as constants. */
@FunctionalInterface
public interface WaveAction {
  void run(Wave wave);
}
