package dev.lowtide.backend.common;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which tenant holds each of a row of registers at each position in the code. A tenant has a live
 * range for each of its consecutive dwords.
 */
final class RegisterFile<T> {
  /** The stays in one register, in the order of their starts. */
  private record Stays<T>(Numbers starts, Numbers ends, List<T> tenants) {
    /** Whether there is such a stay, and it has not ended by {@code position}. */
    boolean lastsPast(int stay, int position) {
      return stay >= 0 && ends.get(stay) > position;
    }
  }

  private final List<Stays<T>> registers = new ArrayList<>();

  private Stays<T> register(int number) {
    while (registers.size() <= number) {
      registers.add(new Stays<>(new Numbers(), new Numbers(), new ArrayList<>()));
    }
    return registers.get(number);
  }

  boolean isFree(int first, List<LiveRange> dwords) {
    for (int dword = 0; dword < dwords.size(); dword++) {
      Stays<T> stays = register(first + dword);
      LiveRange range = dwords.get(dword);
      for (int interval = 0; interval < range.intervals(); interval++) {
        if (stays.lastsPast(stays.starts.lastBelow(range.end(interval)), range.start(interval))) {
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
      Stays<T> stays = register(first + dword);
      LiveRange range = dwords.get(dword);
      for (int interval = 0; interval < range.intervals(); interval++) {
        for (int stay = stays.starts.lastBelow(range.end(interval));
            stays.lastsPast(stay, range.start(interval));
            stay--) {
          T tenant = stays.tenants.get(stay);
          if (rivals.add(tenant) && !movable.test(tenant)) {
            return null;
          }
        }
      }
    }
    return rivals;
  }

  void occupy(int first, List<LiveRange> dwords, T tenant) {
    for (int dword = 0; dword < dwords.size(); dword++) {
      Stays<T> stays = register(first + dword);
      LiveRange range = dwords.get(dword);
      for (int interval = 0; interval < range.intervals(); interval++) {
        int stay = stays.starts.lastBelow(range.start(interval) + 1) + 1;
        stays.starts.insert(stay, range.start(interval));
        stays.ends.insert(stay, range.end(interval));
        stays.tenants.add(stay, tenant);
      }
    }
  }

  void release(int first, List<LiveRange> dwords) {
    for (int dword = 0; dword < dwords.size(); dword++) {
      Stays<T> stays = register(first + dword);
      LiveRange range = dwords.get(dword);
      for (int interval = 0; interval < range.intervals(); interval++) {
        int stay = stays.starts.lastBelow(range.start(interval) + 1);
        stays.starts.remove(stay);
        stays.ends.remove(stay);
        stays.tenants.remove(stay);
      }
    }
  }
}
