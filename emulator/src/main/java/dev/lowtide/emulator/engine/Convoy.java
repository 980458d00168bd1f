package dev.lowtide.emulator.engine;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The waves that a thread would start next. Code that takes a wave from its start to its end may
 * take them along as its followers, and then they need no state of their own: each is the leader
 * with other values in a few scalars.
 */
public final class Convoy {
  /** Longer convoys would gain little, and delay an interrupt. */
  public static final int MAX_WAVES = 128;

  private final BitSet differing = new BitSet();
  private Wave[] waves = {};
  private int[][] starts = {};
  private int[] @Nullable [] series = {};
  private int counter;
  private long groups;
  private int followers;

  /**
   * Takes note of a group's waves, which have just started and have no LDS or scratch. They form no
   * convoy unless their rows follow the same patterns.
   *
   * @param counter the scalar that is one more in each group than in the one before, or -1
   */
  public void form(Wave[] group, int counter) {
    for (Wave wave : group) {
      if (!Arrays.equals(wave.patterns, group[0].patterns)) {
        return;
      }
    }
    this.counter = counter;
    waves = group;
    starts = new int[group.length][];
    series = new int[group[0].scalars.length][];
    for (Wave wave : group) {
      starts[wave.index] = wave.scalars.clone();
      for (int scalar = 0; scalar < series.length; scalar++) {
        if (scalar == counter || wave.scalars[scalar] != starts[0][scalar]) {
          differing.set(scalar);
        }
      }
    }
  }

  public boolean isFormed() {
    return waves.length > 0;
  }

  /** Whether a scalar is not the same in all waves. */
  public boolean differsIn(int scalar) {
    return differing.get(scalar);
  }

  /** Says how many groups there are in a row, from the one that is running on. */
  public void extendTo(long groups) {
    this.groups = groups;
  }

  /** How many waves, itself included, a wave may lead if they must agree in these scalars. */
  public int size(Wave leader, BitSet steady) {
    if (!isFormed() || leader.steps > 0 || differing.intersects(steady)) {
      return 1;
    }
    for (int earlier = 0; earlier < leader.index; earlier++) {
      if (waves[earlier].state != Wave.State.ENDED) {
        return 1;
      }
    }
    return (int) Math.min(MAX_WAVES, groups * waves.length - leader.index);
  }

  /**
   * A scalar's value in each wave, from a group's first on. Only the differences count: the caller
   * adds them to the leader's value.
   */
  public int[] series(int scalar) {
    int[] values = series[scalar];
    if (values == null) {
      values = new int[waves.length + MAX_WAVES];
      for (int i = 0; i < values.length; i++) {
        values[i] = starts[i % waves.length][scalar] + (scalar == counter ? i / waves.length : 0);
      }
      series[scalar] = values;
    }
    return values;
  }

  /** How many waves have ended together with the last one. */
  public int followers() {
    return followers;
  }

  public void setFollowers(int followers) {
    this.followers = followers;
  }
}
