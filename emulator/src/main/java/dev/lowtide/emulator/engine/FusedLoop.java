package dev.lowtide.emulator.engine;

/**
 * Takes the active lanes through a run's lane steps, a few lanes at a time. The arrays are those of
 * a {@link Lane}. Behind this interface, the Vector API is never touched in a JVM that lacks it.
 */
interface FusedLoop {
  void run(Wave wave, Step[] steps, int mode, int[][] rows, int[] uniforms, long[] masks);
}
