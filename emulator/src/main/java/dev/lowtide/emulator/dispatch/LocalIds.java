package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.engine.Wave;

/** Which work-item of its group each lane of each wave is. X varies fastest. */
public final class LocalIds {
  private final int[][] ids;
  private final int items;

  LocalIds(LaunchGrid.Xyz size) {
    items = (int) size.product();
    ids = new int[3][waves() * Wave.LANES];
    for (int item = 0; item < items; item++) {
      ids[0][item] = item % size.x();
      ids[1][item] = item / size.x() % size.y();
      ids[2][item] = item / size.x() / size.y();
    }
  }

  public int waves() {
    return Math.ceilDiv(items, Wave.LANES);
  }

  /** Puts one dimension of the lanes' ids into a row. */
  public void copy(int dimension, Wave wave, int row) {
    System.arraycopy(ids[dimension], wave.index * Wave.LANES, wave.rows[row], 0, Wave.LANES);
  }

  int get(int dimension, Wave wave, int lane) {
    return ids[dimension][wave.index * Wave.LANES + lane];
  }

  /** The mask of the lanes that hold a work-item. */
  long lanes(Wave wave) {
    return -1L >>> Math.max(0, (wave.index + 1) * Wave.LANES - items);
  }
}
