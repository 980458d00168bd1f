package dev.lowtide.emulator.tier;

/**
 * Keeps one routine from flooding HotSpot's optimizing compiler, which needs some hundredths of a
 * second for a generated class. An unrolled kernel has dozens of hot traces, and all that wait in
 * its queue run several times as slowly, since they collect a profile meanwhile.
 */
final class Pace {
  /** So many classes of each kind are no flood. */
  private static final int FREE_CLASSES = 16;

  private static final long NANOS_BETWEEN_RACES = 30_000_000;

  private int scalarClasses;
  private int races;
  private long lastRace;

  /** Counts a scalar class, and says whether it is worth optimizing. */
  synchronized boolean admitsOptimizing() {
    return ++scalarClasses <= FREE_CLASSES;
  }

  /** Says whether a vector class may be made now, and counts it if so. */
  synchronized boolean admitsRace() {
    long now = System.nanoTime();
    boolean isFree = races < FREE_CLASSES && scalarClasses <= 2 * FREE_CLASSES;
    if (!isFree && races > 0 && now - lastRace < NANOS_BETWEEN_RACES) {
      return false;
    }
    races++;
    lastRace = now;
    return true;
  }
}
