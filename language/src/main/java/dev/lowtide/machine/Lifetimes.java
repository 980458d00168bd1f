package dev.lowtide.machine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** For each variable of one bank: where each of its dwords is live, and how much it is used. */
public final class Lifetimes {
  /** How much more a step counts for each loop around it. */
  private static final double TRIPS = 8;

  private static final class Occurrences {
    final List<Integer> writes = new ArrayList<>(1);
    final List<Liveness.Read> reads = new ArrayList<>(2);
  }

  private final Bank bank;
  private final SequencedMap<Variable, Occurrences[]> occurrences = new LinkedHashMap<>();
  private final SequencedMap<Variable, List<LiveRange>> ranges = new LinkedHashMap<>();
  private final Map<Variable, Double> uses = new HashMap<>();

  /**
   * Of {@code variables}, only those that are live throughout matter; the others are found in the
   * code.
   */
  public Lifetimes(List<FlowBlock> blocks, List<Variable> variables, Bank bank) {
    this.bank = bank;
    List<Liveness.Span> spans = new ArrayList<>();
    int count = 0;
    for (FlowBlock block : blocks) {
      int index = spans.size();
      spans.add(new Liveness.Span(count, count + block.steps().size(), block.predecessors()));
      double frequency = Math.pow(TRIPS, Math.min(block.loopDepth(), 8));
      for (Step step : block.steps()) {
        int position = count++;
        note(step.read(), frequency, dword -> dword.reads.add(new Liveness.Read(index, position)));
        note(step.written(), frequency, dword -> dword.writes.add(position));
      }
    }
    LiveRange always = new LiveRange();
    always.add(0, 2 * count);
    for (Variable variable : variables) {
      if (variable.bank() == bank
          && (variable.kind() == Variable.Kind.RESERVED
              || variable.kind() == Variable.Kind.SPILL_LANES)) {
        occurrences.remove(variable);
        ranges.put(variable, Collections.nCopies(variable.size(), always));
      }
    }
    Liveness liveness = new Liveness(spans);
    occurrences.forEach(
        (variable, dwords) ->
            ranges.put(
                variable,
                Arrays.stream(dwords)
                    .map(dword -> liveness.of(dword.writes, dword.reads))
                    .collect(Collectors.toCollection(ArrayList::new))));
    occurrences.clear();
  }

  private void note(List<? extends Slice> slices, double frequency, Consumer<Occurrences> record) {
    for (Slice slice : slices) {
      if (slice.variable().bank() == bank) {
        uses.merge(slice.variable(), frequency, Double::sum);
        Occurrences[] dwords =
            occurrences.computeIfAbsent(
                slice.variable(),
                variable ->
                    Stream.generate(Occurrences::new)
                        .limit(variable.size())
                        .toArray(Occurrences[]::new));
        for (int index = 0; index < slice.size(); index++) {
          record.accept(dwords[slice.offset() + index]);
        }
      }
    }
  }

  /** The variables that occur in the code. */
  public Set<Variable> variables() {
    return ranges.keySet();
  }

  /** The ranges of a variable's dwords. The coalescer edits this list. */
  public List<LiveRange> of(Variable variable) {
    return requireNonNull(ranges.get(variable));
  }

  /** What spilling a variable would cost, for the room that it would make. */
  double weight(Variable variable) {
    if (variable.kind() != Variable.Kind.ORDINARY) {
      return Double.POSITIVE_INFINITY;
    }
    return uses.getOrDefault(variable, 0.0)
        / of(variable).stream().mapToInt(LiveRange::length).max().orElseThrow();
  }
}
