package dev.lowtide.machine;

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

  /** {@code places} gives the numbers that a variable's first register may have, best first. */
  public Assignment(Lifetimes lifetimes, Function<Variable, int[]> places) {
    this.lifetimes = lifetimes;
    Map<Variable, Integer> starts = new LinkedHashMap<>();
    for (Variable variable : lifetimes.variables()) {
      if (variable.isPinned()) {
        file.occupy(variable.register(), lifetimes.of(variable), variable);
      } else {
        starts.put(variable, start(variable));
      }
    }
    starts.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEach(entry -> assign(entry.getKey(), places.apply(entry.getKey())));
  }

  /**
   * The numbers from {@code first} in steps, at which {@code size} registers end by {@code limit}.
   */
  public static int[] places(int first, int step, int size, int limit) {
    int[] places = new int[(limit - size - first) / step + 1];
    Arrays.setAll(places, index -> first + index * step);
    return places;
  }

  /** The variables that have no registers. */
  public List<Variable> spilled() {
    return spilled;
  }

  /** Whether variables that cannot be spilled are too many by themselves. */
  public boolean isImpossible() {
    return impossible;
  }

  private void assign(Variable variable, int[] places) {
    for (int first : places) {
      if (file.isFree(first, lifetimes.of(variable))) {
        occupy(first, variable);
        return;
      }
    }
    int best = -1;
    double bestWeight = weight(variable);
    Set<Variable> victims = Set.of(variable);
    for (int first : places) {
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
   */
  public SequencedMap<Variable, Integer> slots(int alignment) {
    record Vacancy(int from, int slot) {}
    Map<Integer, Queue<Vacancy>> bySize = new HashMap<>();
    SequencedMap<Variable, Integer> slots = new LinkedHashMap<>();
    int top = 0;
    for (Variable variable :
        spilled.stream().sorted(Comparator.comparingInt(this::start)).toList()) {
      int size = Math.ceilDiv(variable.size(), alignment) * alignment;
      Queue<Vacancy> vacancies =
          bySize.computeIfAbsent(
              size, _ -> new PriorityQueue<>(Comparator.comparingInt(Vacancy::from)));
      boolean reuses = !vacancies.isEmpty() && vacancies.element().from() <= start(variable);
      int slot = reuses ? vacancies.remove().slot() : top;
      top += reuses ? 0 : size;
      vacancies.add(
          new Vacancy(
              lifetimes.of(variable).stream().mapToInt(LiveRange::end).max().orElseThrow(), slot));
      slots.put(variable, slot);
    }
    return slots;
  }

  private int start(Variable variable) {
    return lifetimes.of(variable).stream().mapToInt(LiveRange::start).min().orElseThrow();
  }
}
