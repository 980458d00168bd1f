package dev.lowtide.machine;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The positions in the code at which one dword holds a value: disjoint, half-open intervals. */
public final class LiveRange {
  private final NavigableMap<Integer, Integer> ends = new TreeMap<>();

  public void add(int start, int end) {
    if (start >= end) {
      return;
    }
    int from = start;
    int to = end;
    for (var before = ends.floorEntry(to);
        before != null && before.getValue() >= from;
        before = ends.floorEntry(to)) {
      from = Math.min(from, before.getKey());
      to = Math.max(to, before.getValue());
      ends.remove(before.getKey());
    }
    ends.put(from, to);
  }

  /** The union of two ranges. It takes the larger one over. */
  public LiveRange union(LiveRange other) {
    if (ends.size() < other.ends.size()) {
      return other.union(this);
    }
    other.ends.forEach(this::add);
    return this;
  }

  public boolean overlaps(LiveRange other) {
    if (ends.size() > other.ends.size()) {
      return other.overlaps(this);
    }
    for (var interval : ends.entrySet()) {
      var before = other.ends.lowerEntry(interval.getValue());
      if (before != null && before.getValue() > interval.getKey()) {
        return true;
      }
    }
    return false;
  }

  /** The end of each interval, by its start. */
  Map<Integer, Integer> intervals() {
    return ends;
  }

  public int start() {
    return ends.isEmpty() ? Integer.MAX_VALUE : ends.firstKey();
  }

  public int end() {
    return ends.isEmpty() ? 0 : ends.lastEntry().getValue();
  }

  public int length() {
    int length = 0;
    for (var interval : ends.entrySet()) {
      length += interval.getValue() - interval.getKey();
    }
    return length;
  }
}
