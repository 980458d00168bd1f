package dev.lowtide.emulator.generate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.trace.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * How a vector of lanes loads at a regular pattern. A window is one vector's worth of memory. The
 * lanes that lie in a window take one load and one permutation, whether they are a row of a narrow
 * group, bytes, parts of a {@code float4}, or all at one address.
 *
 * @param starts where the windows start, from the address of the vector's first lane
 * @param places for each dword of the access and each lane: four times its window's number times
 *     the width, plus its byte in that window
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed.
record Windows(int width, List<Integer> starts, int[][] places) {
  static Windows of(Move load, int width) {
    Pattern pattern = load.target.pattern();
    int bytes = Math.min(load.access.size(), 4);
    TreeSet<Integer> wanted = new TreeSet<>();
    int[][] places = new int[load.access.dwords()][width];
    for (int part = 0; part < places.length; part++) {
      for (int lane = 0; lane < width; lane++) {
        places[part][lane] = pattern.at(lane) - pattern.at(0) + 4 * part;
        wanted.add(places[part][lane]);
      }
    }
    List<Integer> starts = new ArrayList<>();
    Map<Integer, Integer> found = new HashMap<>();
    for (int offset : wanted) {
      int distance = starts.isEmpty() ? 4 * width : offset - starts.getLast();
      if (distance >= 4 * width || distance % 4 + bytes > 4) {
        starts.add(offset);
      }
      found.put(offset, 4 * width * (starts.size() - 1) + offset - starts.getLast());
    }
    for (int[] part : places) {
      Arrays.setAll(part, lane -> requireNonNull(found.get(part[lane])));
    }
    return new Windows(width, starts, places);
  }

  /** Whether windows of this width, and of half of it, beat loading lane by lane. */
  static boolean suit(Move move, int width) {
    return move.loads()
        && !move.isUniformLoad()
        && move.target.offset().isEmpty()
        && move.target.pattern().isRegular()
        && of(move, width).starts.size() <= Math.max(width / 2, move.access.dwords());
  }

  /** How far past a load's base its windows go. */
  static int reach(Move load, int width) {
    int last = of(load, width).starts.getLast();
    Pattern pattern = load.target.pattern();
    return IntStream.range(0, Wave.LANES / width)
            .map(turn -> pattern.at(turn * width))
            .max()
            .orElseThrow()
        + last
        + 4 * width;
  }

  /** Whether each store fills whole vectors of at least 8 bytes, with so many lanes at a time. */
  static boolean areFilledBy(List<Move> stores, int width) {
    return stores.stream()
        .allMatch(
            store ->
                store.access.size() * width >= 8
                    && store.target.pattern().isStrided(store.access.size(), width));
  }

  /** For each lane, which dword of the windows it takes. */
  int[] picks(int part) {
    return IntStream.of(places[part]).map(place -> place / 4).toArray();
  }

  /** For each lane, where its bits start in that dword. */
  int[] shifts(int part) {
    return IntStream.of(places[part]).map(place -> 8 * (place % 4)).toArray();
  }
}
