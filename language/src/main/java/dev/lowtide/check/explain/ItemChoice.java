package dev.lowtide.check.explain;

import dev.lowtide.base.InputException;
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
    var place = SourceLocation.startOf("<--work-item>");
    String[] words = globalId.strip().split("\\s*[, ]\\s*", -1);
    if (words.length > 3 || !Stream.of(words).allMatch(word -> word.matches("\\d{1,18}"))) {
      throw new InputException(place, "expected one to three numbers, found '" + globalId + "'");
    }
    int[] local = new int[3];
    int[] group = new int[3];
    for (int d = 0; d < words.length; d++) {
      long first = grid.offset().get(d);
      long id = Long.parseLong(words[d]) - first;
      if (id < 0 || id >= grid.global().get(d)) {
        throw new InputException(
            place,
            "the launch has no work-item "
                + words[d]
                + " in dimension "
                + d
                + ", only "
                + first
                + " to "
                + (first + grid.global().get(d) - 1));
      }
      local[d] = (int) id % grid.local().get(d);
      group[d] = (int) id / grid.local().get(d);
    }
    return new ItemId(
        new Size3(local[0], local[1], local[2]), new Size3(group[0], group[1], group[2]));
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
