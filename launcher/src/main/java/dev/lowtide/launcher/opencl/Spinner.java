package dev.lowtide.launcher.opencl;

import java.util.function.BooleanSupplier;

/**
 * Waits a moment without sleeping, since waking up takes longer than a short command does. On a
 * busy machine that only keeps the awaited thread from running, so after a miss it stops for a
 * while.
 */
final class Spinner {
  private static final long NANOS = 30_000;
  private static final int SKIPPED_AFTER_MISS = 32;

  /** Threads may race for this, which changes only how long they wait. */
  private int skips;

  /** Returns whether the condition has come true. */
  boolean until(BooleanSupplier condition) {
    if (skips > 0) {
      skips--;
      return condition.getAsBoolean();
    }
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start >= NANOS) {
        skips = SKIPPED_AFTER_MISS;
        return false;
      }
      Thread.onSpinWait();
    }
    return true;
  }
}
