package dev.lowtide.target.si.allocate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.machine.LiveRange;
import dev.lowtide.machine.Liveness;
import dev.lowtide.target.si.code.Bank;
import dev.lowtide.target.si.code.Kernel;
import dev.lowtide.target.si.code.MachineBlock;
import dev.lowtide.target.si.code.MachineInstruction;
import dev.lowtide.target.si.code.Operand;
import dev.lowtide.target.si.code.Variable;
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
final class Lifetimes {
  /** How much more an instruction counts for each loop around it. */
  private static final double TRIPS = 8;

  private static final class Occurrences {
    final List<Integer> writes = new ArrayList<>(1);
    final List<Liveness.Read> reads = new ArrayList<>(2);
  }

  private final SequencedMap<Variable, List<LiveRange>> ranges = new LinkedHashMap<>();
  private final Map<Variable, Double> uses = new HashMap<>();

  Lifetimes(Kernel kernel, Bank bank) {
    SequencedMap<Variable, Occurrences[]> occurrences = new LinkedHashMap<>();
    List<Liveness.Span> spans = new ArrayList<>();
    int count = 0;
    for (MachineBlock block : kernel.blocks()) {
      spans.add(
          new Liveness.Span(
              count,
              count + block.instructions().size(),
              block.predecessors(bank).stream().map(MachineBlock::index).toList()));
      double frequency = Math.pow(TRIPS, Math.min(block.loopDepth(), 8));
      for (MachineInstruction instruction : block.instructions()) {
        int position = count++;
        note(
            instruction.read(),
            bank,
            frequency,
            occurrences,
            dword -> dword.reads.add(new Liveness.Read(block.index(), position)));
        note(
            instruction.written(),
            bank,
            frequency,
            occurrences,
            dword -> dword.writes.add(position));
      }
    }
    Liveness liveness = new Liveness(spans);
    int end = 2 * count;
    for (Variable variable : kernel.variables()) {
      if (variable.bank() == bank
          && (variable.kind() == Variable.Kind.RESERVED
              || variable.kind() == Variable.Kind.SPILL_LANES)) {
        occurrences.remove(variable);
        LiveRange always = new LiveRange();
        always.add(0, end);
        ranges.put(variable, Collections.nCopies(variable.size(), always));
      }
    }
    occurrences.forEach(
        (variable, dwords) ->
            ranges.put(
                variable,
                Arrays.stream(dwords)
                    .map(dword -> liveness.of(dword.writes, dword.reads))
                    .collect(Collectors.toCollection(ArrayList::new))));
  }

  private void note(
      List<Operand.Register> registers,
      Bank bank,
      double frequency,
      Map<Variable, Occurrences[]> occurrences,
      Consumer<Occurrences> record) {
    for (Operand.Register register : registers) {
      if (register.bank() == bank) {
        uses.merge(register.variable(), frequency, Double::sum);
        Occurrences[] dwords =
            occurrences.computeIfAbsent(
                register.variable(),
                variable ->
                    Stream.generate(Occurrences::new)
                        .limit(variable.size())
                        .toArray(Occurrences[]::new));
        for (int index = 0; index < register.size(); index++) {
          record.accept(dwords[register.offset() + index]);
        }
      }
    }
  }

  /** The variables that occur in the code. */
  Set<Variable> variables() {
    return ranges.keySet();
  }

  /** The ranges of a variable's dwords. The coalescer edits this list. */
  List<LiveRange> of(Variable variable) {
    return requireNonNull(ranges.get(variable));
  }

  /** What spilling a variable would cost, for the room that it would make. */
  double weight(Variable variable) {
    if (variable.kind() != Variable.Kind.ORDINARY && variable.kind() != Variable.Kind.MASK) {
      return Double.POSITIVE_INFINITY;
    }
    return uses.getOrDefault(variable, 0.0)
        / of(variable).stream().mapToInt(LiveRange::length).max().orElseThrow();
  }
}
