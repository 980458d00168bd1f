package dev.lowtide.check.explain;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.ItemId;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.Size3;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Chooses the work-items whose values a page has. */
final class ItemChoice {
  private static final int WAVE = 64;

  private ItemChoice() {}

  /** The work-item with a global id such as {@code 3,1}. */
  static ItemId parse(String globalId, Grid grid) {
    GlobalId id = grid.workItem(globalId, SourceLocation.startOf("<--work-item>"));
    return new ItemId(grid.localIdOf(id), grid.groupIdOf(id));
  }

  /**
   * So many work-items in the order of their ids: all, if the launch has no more. Else they are
   * those at the ends of the grid, of the first wave and of the first group, and others at even
   * distances.
   */
  static List<ItemId> spread(Grid grid, int count) {
    long all = grid.global().product();
    long row = grid.local().x();
    LongStream ends = LongStream.of(0, all - 1, 1, row - 1, row, WAVE - 1, WAVE);
    // An odd distance meets every place in a group.
    long distance = all <= count ? 1 : Math.ceilDiv(all, Math.max(1, count / 2)) | 1;
    LongStream even = LongStream.iterate(0, id -> id < all, id -> id + distance);
    return Stream.of(ends, even, LongStream.range(0, count))
        .flatMapToLong(ids -> ids)
        .filter(id -> id < all)
        .distinct()
        .limit(count)
        .sorted()
        .mapToObj(id -> numbered(id, grid))
        .toList();
  }

  private static ItemId numbered(long number, Grid grid) {
    Size3 global = grid.global();
    Size3 local = grid.local();
    int x = (int) (number % global.x());
    int y = (int) (number / global.x() % global.y());
    int z = (int) (number / global.x() / global.y());
    return new ItemId(
        new Size3(x % local.x(), y % local.y(), z % local.z()),
        new Size3(x / local.x(), y / local.y(), z / local.z()));
  }
}
