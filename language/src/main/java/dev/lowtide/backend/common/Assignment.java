package dev.lowtide.backend.common;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;

/**
 * Gives each variable the first registers that are free, in the order in which variables start.
 * Where none are, the cheaper side is listed for spilling, after which the caller tries again.
 */
public final class Assignment {
  private final Lifetimes lifetimes;
  private final RegisterFile<Variable> file = new RegisterFile<>();
  private final Map<Variable, Double> weights = new HashMap<>();
  private final List<Variable> spilled = new ArrayList<>();
  private boolean impossible;

  /**
   * The numbers that a variable's first register may have: {@code hint}, unless it is negative, and
   * then those from {@code first} in steps, at which the variable ends by {@code limit}.
   */
  public record Places(int hint, int first, int step, int limit) {
    /** How many numbers there are for a variable of so many registers. */
    int count(int size) {
      return (hint < 0 ? 0 : 1) + Math.max(0, Math.floorDiv(limit - size - first, step) + 1);
    }

    int get(int index) {
      return hint < 0 ? first + index * step : index == 0 ? hint : first + (index - 1) * step;
    }
  }

  public Assignment(Lifetimes lifetimes, Function<Variable, Places> places) {
    this.lifetimes = lifetimes;
    List<Variable> variables = lifetimes.variables();
    long[] startsAndIndices = new long[variables.size()];
    Arrays.setAll(
        startsAndIndices, index -> (long) start(lifetimes, variables.get(index)) << 32 | index);
    Arrays.sort(startsAndIndices);
    for (Variable variable : variables) {
      if (variable.isPinned()) {
        file.occupy(variable.register(), lifetimes.of(variable), variable);
      }
    }
    for (long startAndIndex : startsAndIndices) {
      Variable variable = variables.get((int) startAndIndex);
      if (!variable.isPinned()) {
        assign(variable, places.apply(variable));
      }
    }
  }

  /** The variables that have no registers. */
  public List<Variable> spilled() {
    return spilled;
  }

  /** Whether variables that cannot be spilled are too many by themselves. */
  public boolean isImpossible() {
    return impossible;
  }

  private void assign(Variable variable, Places places) {
    List<LiveRange> ranges = lifetimes.of(variable);
    for (int index = 0, count = places.count(variable.size()); index < count; index++) {
      if (file.isFree(places.get(index), ranges)) {
        occupy(places.get(index), variable);
        return;
      }
    }
    spillCheapest(variable, places);
  }

  private void spillCheapest(Variable variable, Places places) {
    int best = -1;
    double bestWeight = weight(variable);
    Set<Variable> victims = Set.of(variable);
    for (int index = 0; index < places.count(variable.size()); index++) {
      int first = places.get(index);
      double ceiling = bestWeight;
      Set<Variable> rivals =
          file.rivals(first, lifetimes.of(variable), rival -> weight(rival) < ceiling);
      if (rivals != null) {
        best = first;
        bestWeight = rivals.stream().mapToDouble(this::weight).max().orElseThrow();
        victims = rivals;
      }
    }
    impossible |= bestWeight == Double.POSITIVE_INFINITY;
    spilled.addAll(victims);
    if (best >= 0) {
      victims.forEach(victim -> file.release(victim.register(), lifetimes.of(victim)));
      occupy(best, variable);
    }
  }

  private void occupy(int first, Variable variable) {
    variable.setRegister(first);
    file.occupy(first, lifetimes.of(variable), variable);
  }

  private double weight(Variable variable) {
    return weights.computeIfAbsent(variable, lifetimes::weight);
  }

  /**
   * The first slot of each spilled variable, from 0. One takes over the slots of another that has
   * ended.
   *
   * @param order the lifetimes in the code that gets the spills, which may not yet be scheduled
   */
  public SequencedMap<Variable, Integer> slots(int alignment, Lifetimes order) {
    record Vacancy(int from, int slot) {}
    Map<Integer, Queue<Vacancy>> bySize = new HashMap<>();
    SequencedMap<Variable, Integer> slots = new LinkedHashMap<>();
    int top = 0;
    for (Variable variable :
        spilled.stream().sorted(Comparator.comparingInt(one -> start(order, one))).toList()) {
      int size = Math.ceilDiv(variable.size(), alignment) * alignment;
      Queue<Vacancy> vacancies =
          bySize.computeIfAbsent(
              size, _ -> new PriorityQueue<>(Comparator.comparingInt(Vacancy::from)));
      boolean reuses = !vacancies.isEmpty() && vacancies.element().from() <= start(order, variable);
      int slot = reuses ? vacancies.remove().slot() : top;
      top += reuses ? 0 : size;
      vacancies.add(
          new Vacancy(
              order.of(variable).stream().mapToInt(LiveRange::end).max().orElseThrow(), slot));
      slots.put(variable, slot);
    }
    return slots;
  }

  private static int start(Lifetimes lifetimes, Variable variable) {
    int start = Integer.MAX_VALUE;
    for (LiveRange range : lifetimes.of(variable)) {
      start = Math.min(start, range.start());
    }
    return start;
  }
}
