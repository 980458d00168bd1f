package dev.lowtide.launch;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A grid as a launch writes it. Sizes beyond {@code dimensions} mean nothing. */
public record GridSpec(int dimensions, Size3 global, @Nullable Size3 local, Size3 offset) {
  private static final int DEFAULT_GROUP_SIZE = 256;

  /** One work-item. */
  static final GridSpec DEFAULT = new GridSpec(1, new Size3(1, 1, 1), null, Size3.ZERO);

  /** From one to three global sizes, and at most as many of the others. */
  public static GridSpec of(List<Integer> global, List<Integer> local, List<Integer> offset) {
    return new GridSpec(
        global.size(),
        padded(global, 1),
        local.isEmpty() ? null : padded(local, 1),
        padded(offset, 0));
  }

  private static Size3 padded(List<Integer> sizes, int otherwise) {
    IntUnaryOperator size =
        dimension -> dimension < sizes.size() ? sizes.get(dimension) : otherwise;
    return new Size3(size.applyAsInt(0), size.applyAsInt(1), size.applyAsInt(2));
  }

  /** The grid, with {@code defaultLocal} or else the largest fitting group if no size was given. */
  public Grid resolve(@Nullable Size3 defaultLocal, SourceLocation location) {
    Size3 items = used(global, 1);
    Size3 chosen = local != null ? local : defaultLocal;
    Size3 group = chosen == null ? largestGroup(items) : used(chosen, 1);
    for (int d = 0; d < dimensions; d++) {
      if (items.get(d) == 0 || group.get(d) == 0) {
        throw new InputException(
            location,
            "the " + (items.get(d) == 0 ? "global" : "local") + " size is 0 in dimension " + d);
      }
      if (items.get(d) % group.get(d) != 0) {
        throw new InputException(
            location,
            "the local size %d does not divide the global size %d in dimension %d"
                .formatted(group.get(d), items.get(d), d));
      }
    }
    return new Grid(dimensions, items, group, used(offset, 0));
  }

  private Size3 used(Size3 size, int otherwise) {
    return new Size3(
        size.x(), dimensions > 1 ? size.y() : otherwise, dimensions > 2 ? size.z() : otherwise);
  }

  private static Size3 largestGroup(Size3 items) {
    int x = largestDivisor(items.x(), DEFAULT_GROUP_SIZE);
    int y = largestDivisor(items.y(), DEFAULT_GROUP_SIZE / x);
    return new Size3(x, y, largestDivisor(items.z(), DEFAULT_GROUP_SIZE / (x * y)));
  }

  private static int largestDivisor(int number, int limit) {
    int divisor = Math.clamp(number, 1, limit);
    while (number % divisor != 0) {
      divisor--;
    }
    return divisor;
  }

  /** One to three sizes. Those left out are {@code otherwise}. */
  static Size3 parseSizes(List<Word> words, int otherwise) {
    if (words.size() > 3) {
      throw words.get(3).error("a grid has at most three dimensions");
    }
    int[] sizes = {otherwise, otherwise, otherwise};
    for (int d = 0; d < words.size(); d++) {
      sizes[d] = words.get(d).count("a size", Integer.MAX_VALUE);
    }
    return new Size3(sizes[0], sizes[1], sizes[2]);
  }
}
