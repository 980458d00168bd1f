package dev.lowtide.backend.common;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For each variable of one bank: where each of its dwords is live, and how much it is used. */
public final class Lifetimes {
  /** How much more a step counts for each loop around it. */
  private static final double TRIPS = 8;

  /** The steps that read and write each dword of a variable. */
  private static final class Life {
    final Numbers[] reads;
    final Numbers[] writes;
    double uses;

    /** Only found when asked for: the coalescer needs few. */
    @Nullable List<LiveRange> ranges;

    Life(int size) {
      reads = new Numbers[size];
      writes = new Numbers[size];
      for (int dword = 0; dword < size; dword++) {
        reads[dword] = new Numbers();
        writes[dword] = new Numbers();
      }
    }
  }

  private final Bank bank;
  private final Liveness liveness;
  private final List<Variable> variables = new ArrayList<>();

  /** By the variable's id. */
  private @Nullable Life[] lives = new Life[64];

  /**
   * Of {@code variables}, only those that are live throughout matter; the others are found in the
   * code.
   */
  public Lifetimes(List<FlowBlock> blocks, List<Variable> variables, Bank bank) {
    this.bank = bank;
    liveness = new Liveness(blocks);
    int position = 0;
    for (FlowBlock block : blocks) {
      double frequency = Math.pow(TRIPS, Math.min(block.loopDepth(), 8));
      for (MachineStep step : block.steps()) {
        note(step.read(), /* writes= */ false, position, frequency);
        note(step.written(), /* writes= */ true, position++, frequency);
      }
    }
    LiveRange always = new LiveRange();
    always.add(0, 2 * position);
    for (Variable variable : variables) {
      if (variable.bank() == bank
          && (variable.kind() == Variable.Kind.RESERVED
              || variable.kind() == Variable.Kind.SPILL_LANES)) {
        life(variable).ranges = Collections.nCopies(variable.size(), always);
      }
    }
  }

  private void note(List<? extends Slice> slices, boolean writes, int position, double frequency) {
    for (int index = 0; index < slices.size(); index++) {
      Slice slice = slices.get(index);
      if (slice.variable().bank() == bank) {
        Life life = life(slice.variable());
        life.uses += frequency;
        for (int dword = slice.offset(); dword < slice.offset() + slice.size(); dword++) {
          (writes ? life.writes : life.reads)[dword].add(position);
        }
      }
    }
  }

  private Life life(Variable variable) {
    if (variable.id() >= lives.length) {
      lives = Arrays.copyOf(lives, 2 * variable.id());
    }
    Life life = lives[variable.id()];
    if (life == null) {
      life = new Life(variable.size());
      lives[variable.id()] = life;
      variables.add(variable);
    }
    return life;
  }

  /** The variables that occur in the code. */
  public List<Variable> variables() {
    return variables;
  }

  /** The ranges of a variable's dwords. The coalescer edits this list. */
  public List<LiveRange> of(Variable variable) {
    Life life = life(variable);
    if (life.ranges == null) {
      life.ranges = new ArrayList<>(variable.size());
      for (int dword = 0; dword < variable.size(); dword++) {
        life.ranges.add(liveness.of(life.writes[dword], life.reads[dword]));
      }
    }
    return life.ranges;
  }

  /** What spilling a variable would cost, for the room that it would make. */
  double weight(Variable variable) {
    if (variable.kind() != Variable.Kind.ORDINARY) {
      return Double.POSITIVE_INFINITY;
    }
    return life(variable).uses
        / of(variable).stream().mapToInt(LiveRange::length).max().orElseThrow();
  }
}
