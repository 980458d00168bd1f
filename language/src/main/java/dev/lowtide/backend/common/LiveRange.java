package dev.lowtide.backend.common;

import java.util.Arrays;

/** The positions in the code at which one dword holds a value: disjoint, half-open intervals. */
public final class LiveRange {
  /** The start and the end of each interval in turn, strictly ascending. */
  private int[] bounds = new int[2];

  private int size;

  public void add(int start, int end) {
    if (start >= end) {
      return;
    }
    if (size > 0 && start >= bounds[size - 2] && start <= bounds[size - 1]) {
      bounds[size - 1] = Math.max(end, bounds[size - 1]);
      return;
    }
    // The intervals from bound `first` to below bound `last` touch the new one, and join it.
    int first = boundsBelow(start) & -2;
    int last = (boundsBelow(end + 1) + 1) & -2;
    int from = first < last ? Math.min(start, bounds[first]) : start;
    int to = first < last ? Math.max(end, bounds[last - 1]) : end;
    if (first == last && size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * size);
    }
    System.arraycopy(bounds, last, bounds, first + 2, size - last);
    size += first + 2 - last;
    bounds[first] = from;
    bounds[first + 1] = to;
  }

  private int boundsBelow(int position) {
    if (size == 0 || bounds[size - 1] < position) {
      return size;
    }
    int found = Arrays.binarySearch(bounds, 0, size, position);
    return found >= 0 ? found : -found - 1;
  }

  /** The union of two ranges. It takes the larger one over. */
  public LiveRange union(LiveRange other) {
    if (size < other.size) {
      return other.union(this);
    }
    for (int interval = 0; interval < other.intervals(); interval++) {
      add(other.start(interval), other.end(interval));
    }
    return this;
  }

  /** The positions that are in both. */
  LiveRange common(LiveRange other) {
    if (size > other.size) {
      return other.common(this);
    }
    LiveRange both = new LiveRange();
    for (int interval = 0; interval < intervals(); interval++) {
      for (int next = other.boundsBelow(start(interval) + 1) / 2;
          next < other.intervals() && other.start(next) < end(interval);
          next++) {
        both.add(
            Math.max(start(interval), other.start(next)), Math.min(end(interval), other.end(next)));
      }
    }
    return both;
  }

  int intervals() {
    return size / 2;
  }

  int start(int interval) {
    return bounds[2 * interval];
  }

  public int start() {
    return size == 0 ? Integer.MAX_VALUE : bounds[0];
  }

  int end(int interval) {
    return bounds[2 * interval + 1];
  }

  public int end() {
    return size == 0 ? 0 : bounds[size - 1];
  }

  public int length() {
    int length = 0;
    for (int interval = 0; interval < intervals(); interval++) {
      length += end(interval) - start(interval);
    }
    return length;
  }
}
