package dev.lowtide.check.prove.model;

import static java.util.Objects.requireNonNull;

import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A walk through all paths of a flow graph at once. Each visit of a block has a truth, its <em>path
 * </em>, under which it takes place. The visits whose paths hold are, in order, those of a real
 * run. Loops are unrolled until no path is left in them, or as far as the {@link Unrolling} goes.
 *
 * @param <B> a block
 */
public final class Paths<B> {
  /** Runs a block, and says through {@link #lead} where it goes on. */
  public interface Visitor<B> {
    void visit(B block, Bits path);
  }

  private final Simplifier simplifier;
  private final Unrolling unrolling;
  private final Function<B, List<B>> successors;
  private final B entry;

  /**
   * The blocks of a loop stand together, with its head last, so that a trip ends before the next.
   */
  private final Map<B, Integer> ranks = new HashMap<>();

  /** For the head of each loop, the rank of the loop's first block. */
  private final Map<B, Integer> loops = new HashMap<>();

  private final NavigableMap<B, Bits> waiting =
      new TreeMap<>(Comparator.comparing(block -> requireNonNull(ranks.get(block))));

  public Paths(AnyLaunch launch, B entry, Function<B, List<B>> successors) {
    this.simplifier = launch.simplifier();
    this.unrolling = launch.unrolling();
    this.successors = successors;
    this.entry = entry;
    rank(List.of(entry), _ -> true);
  }

  /**
   * Visits the blocks that the entry leads to under a truth.
   *
   * @param loop names the loop that starts at a block, for the complaint that it is too long
   */
  public void walk(Bits start, Visitor<B> visitor, Function<B, String> loop) {
    Map<B, Integer> trips = new HashMap<>();
    lead(entry, start);
    while (!waiting.isEmpty()) {
      Map.Entry<B, Bits> next = requireNonNull(waiting.pollFirstEntry());
      B block = next.getKey();
      Integer first = loops.get(block);
      if (first != null) {
        int last = requireNonNull(ranks.get(block));
        trips
            .keySet()
            .removeIf(
                inner ->
                    ranks.getOrDefault(inner, -1) >= first
                        && ranks.getOrDefault(inner, last) < last);
        // The test that ends a loop may stand at its head.
        if (trips.merge(block, 1, Integer::sum) > unrolling.trips() + 1) {
          unrolling.leaveOut(loop.apply(block), next.getValue());
          continue;
        }
      }
      visitor.visit(block, next.getValue());
    }
  }

  public void lead(B block, Bits path) {
    if (!simplifier.holds(path.not())) {
      waiting.merge(block, simplifier.of(path), (one, other) -> simplifier.of(one.or(other)));
    }
  }

  /** Ranks the blocks that some lead to, by Kosaraju's way to find cycles. */
  private void rank(List<B> starts, Predicate<B> isInside) {
    Map<B, List<B>> predecessors = new HashMap<>();
    List<B> finished = new ArrayList<>();
    starts.stream()
        .filter(isInside)
        .forEach(start -> search(start, isInside, predecessors, finished));
    for (B head : finished.reversed()) {
      if (ranks.containsKey(head)) {
        continue;
      }
      Set<B> cycle = new HashSet<>();
      List<B> pending = new ArrayList<>(requireNonNull(predecessors.get(head)));
      while (!pending.isEmpty()) {
        B block = pending.removeLast();
        if (!ranks.containsKey(block) && cycle.add(block)) {
          pending.addAll(requireNonNull(predecessors.get(block)));
        }
      }
      if (cycle.remove(head)) {
        loops.put(head, ranks.size());
        rank(successors.apply(head), cycle::contains);
      }
      ranks.put(head, ranks.size());
    }
  }

  private void search(
      B block, Predicate<B> isInside, Map<B, List<B>> predecessors, List<B> finished) {
    if (predecessors.putIfAbsent(block, new ArrayList<>()) != null) {
      return;
    }
    for (B next : successors.apply(block)) {
      if (isInside.test(next)) {
        search(next, isInside, predecessors, finished);
        requireNonNull(predecessors.get(next)).add(block);
      }
    }
    finished.add(block);
  }
}
