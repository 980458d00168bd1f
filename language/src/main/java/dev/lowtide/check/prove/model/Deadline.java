package dev.lowtide.check.prove.model;

import java.time.Duration;
import java.util.concurrent.CancellationException;

/** When a proof gives up, by {@link System#nanoTime}. */
public record Deadline(long nanos) {
  public static Deadline after(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
  }

  /** Throws if it has passed, or if the thread is interrupted. */
  public void heed() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the proof was interrupted");
    }
    if (left().isZero()) {
      throw NotProvable.outOfTime();
    }
  }
}
