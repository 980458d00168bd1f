package dev.lowtide.emulator.engine;

/**
 * What the waves of one thread share: room for generated code's intermediate values, the waves to
 * come, and a clock.
 */
public final class Workspace {
  public final Convoy convoy = new Convoy();

  private int[] ints = new int[0];
  private long[] longs = new long[0];
  private int countdown;
  private int seed;

  /** At least so many, with any contents. */
  public int[] ints(int count) {
    if (ints.length < count) {
      grow(2 * count, longs.length);
    }
    return ints;
  }

  public long[] longs(int count) {
    if (longs.length < count) {
      grow(ints.length, 2 * count);
    }
    return longs;
  }

  private void grow(int intCount, int longCount) {
    ints = new int[intCount];
    longs = new long[longCount];
  }

  /** True about once in {@code period} calls, at uneven intervals so that no loop keeps in step. */
  public boolean isSampleDue(int period) {
    if (--countdown >= 0) {
      return false;
    }
    seed = seed * 1103515245 + 12345;
    countdown = (seed >>> 8) % (2 * period);
    return true;
  }
}
