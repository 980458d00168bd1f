package dev.lowtide.machine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which tenant holds each of a row of registers at each position in the code. A tenant has a live
 * range for each of its consecutive dwords.
 */
final class RegisterFile<T> {
  private record Stay<T>(int end, T tenant) {}

  private final List<NavigableMap<Integer, Stay<T>>> registers = new ArrayList<>();

  private NavigableMap<Integer, Stay<T>> register(int number) {
    while (registers.size() <= number) {
      registers.add(new TreeMap<>());
    }
    return registers.get(number);
  }

  boolean isFree(int first, List<LiveRange> dwords) {
    for (int dword = 0; dword < dwords.size(); dword++) {
      NavigableMap<Integer, Stay<T>> stays = register(first + dword);
      for (var interval : dwords.get(dword).intervals().entrySet()) {
        var before = stays.lowerEntry(interval.getValue());
        if (before != null && before.getValue().end() > interval.getKey()) {
          return false;
        }
      }
    }
    return true;
  }

  /** The tenants in the way, or null as soon as one of them is not {@code movable}. */
  @Nullable Set<T> rivals(int first, List<LiveRange> dwords, Predicate<T> movable) {
    Set<T> rivals = new LinkedHashSet<>();
    for (int dword = 0; dword < dwords.size(); dword++) {
      for (var interval : dwords.get(dword).intervals().entrySet()) {
        for (Stay<T> stay :
            register(first + dword).headMap(interval.getValue(), false).descendingMap().values()) {
          if (stay.end() <= interval.getKey()) {
            break;
          }
          if (rivals.add(stay.tenant()) && !movable.test(stay.tenant())) {
            return null;
          }
        }
      }
    }
    return rivals;
  }

  void occupy(int first, List<LiveRange> dwords, T tenant) {
    for (int dword = 0; dword < dwords.size(); dword++) {
      NavigableMap<Integer, Stay<T>> stays = register(first + dword);
      dwords
          .get(dword)
          .intervals()
          .forEach((start, end) -> stays.put(start, new Stay<>(end, tenant)));
    }
  }

  void release(int first, List<LiveRange> dwords) {
    for (int dword = 0; dword < dwords.size(); dword++) {
      dwords.get(dword).intervals().keySet().forEach(register(first + dword)::remove);
    }
  }
}
