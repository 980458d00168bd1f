package dev.lowtide.launch;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** The work-items of a launch. The local size divides the global one; unused dimensions are 1. */
public record Grid(int dimensions, Size3 global, Size3 local, Size3 offset) {
  /** The number of work-groups in each dimension. */
  public Size3 groups() {
    return new Size3(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
  }

  /**
   * Reads a global id such as {@code 5} or {@code 3,1}. A dimension that is left out has its first
   * id.
   *
   * @throws InputException at {@code place}, if it is none of this grid's
   */
  public GlobalId workItem(String text, SourceLocation place) {
    String[] words = text.strip().split("\\s*[, ]\\s*", -1);
    if (words.length > 3 || !Stream.of(words).allMatch(word -> word.matches("\\d{1,18}"))) {
      throw new InputException(place, "expected one to three numbers, found '" + text + "'");
    }
    long[] ids = new long[3];
    for (int d = 0; d < ids.length; d++) {
      long first = offset.get(d);
      long last = first + global.get(d) - 1;
      ids[d] = d < words.length ? Long.parseLong(words[d]) : first;
      if (ids[d] < first || ids[d] > last) {
        throw new InputException(
            place,
            "the launch has no work-item "
                + ids[d]
                + " in dimension "
                + d
                + ", only "
                + first
                + " to "
                + last);
      }
    }
    return new GlobalId(ids[0], ids[1], ids[2]);
  }

  public Size3 localIdOf(GlobalId id) {
    return each(d -> (id.get(d) - offset.get(d)) % local.get(d));
  }

  public Size3 groupIdOf(GlobalId id) {
    return each(d -> (id.get(d) - offset.get(d)) / local.get(d));
  }

  /**
   * How many work-items start before this one on a single thread: group after group, with x
   * fastest.
   */
  public long turnOf(GlobalId id) {
    return position(groupIdOf(id), groups()) * local.product() + position(localIdOf(id), local);
  }

  private static Size3 each(IntToLongFunction size) {
    return new Size3(
        (int) size.applyAsLong(0), (int) size.applyAsLong(1), (int) size.applyAsLong(2));
  }

  private static long position(Size3 id, Size3 size) {
    return id.x() + size.x() * (id.y() + (long) size.y() * id.z());
  }
}
