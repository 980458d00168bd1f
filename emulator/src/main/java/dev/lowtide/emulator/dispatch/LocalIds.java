package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Pattern;

/** Which work-item of its group each lane of each wave is. X varies fastest. */
public final class LocalIds {
  /** By wave and dimension. */
  private final Pattern.Split[][] ids;

  private final int items;

  LocalIds(LaunchGrid.Xyz size) {
    items = (int) size.product();
    ids = new Pattern.Split[waves()][];
    for (int wave = 0; wave < ids.length; wave++) {
      int first = wave * Wave.LANES;
      ids[wave] =
          new Pattern.Split[] {
            split(first, 1, size.x()),
            split(first, size.x(), size.y()),
            split(first, size.x() * size.y(), size.z())
          };
    }
  }

  /** Lanes past the last work-item go on counting, which keeps the pattern regular. */
  private Pattern.Split split(int first, int stride, int count) {
    boolean wraps = count == 1 || stride * count < items;
    return Pattern.split(lane -> (first + lane) / stride % (wraps ? count : Integer.MAX_VALUE));
  }

  public int waves() {
    return Math.ceilDiv(items, Wave.LANES);
  }

  /** Puts one dimension of the lanes' ids into a row. */
  public void copy(int dimension, Wave wave, int row) {
    wave.fill(row, ids[wave.index][dimension].base(), ids[wave.index][dimension].pattern());
  }

  int get(int dimension, Wave wave, int lane) {
    return ids[wave.index][dimension].base() + ids[wave.index][dimension].pattern().at(lane);
  }

  /** The mask of the lanes that hold a work-item. */
  long lanes(Wave wave) {
    return -1L >>> Math.max(0, (wave.index + 1) * Wave.LANES - items);
  }
}
