package dev.lowtide.backend.common;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes copies needless by making one variable part of the other, wherever their dwords never hold
 * different values at once. That builds tuples in place, and keeps a phi in one register. Inner
 * loops go first.
 */
public final class Coalescer {
  private record Home(Variable variable, int offset, int size) implements Slice {}

  /** In steps. It bounds the time that one copy takes. */
  private static final int LONGEST_OVERLAP = 200;

  private final Lifetimes lifetimes;
  private final List<MachineStep> steps = new ArrayList<>();
  private final Set<MachineStep> dropped = new HashSet<>();

  /** Where a variable has gone: a part of another, which may have gone on itself. */
  private final Map<Variable, Home> homes = new HashMap<>();

  public Coalescer(List<FlowBlock> blocks, Bank bank) {
    lifetimes = new Lifetimes(blocks, List.of(), bank);
    blocks.forEach(block -> steps.addAll(block.steps()));
    for (FlowBlock block :
        blocks.stream().sorted(Comparator.comparingInt(FlowBlock::loopDepth).reversed()).toList()) {
      for (MachineStep step : block.steps()) {
        if (step.isCopy()
            && step.written().getFirst().variable().bank() == bank
            && step.read().getFirst().variable().bank() == bank) {
          join(resolve(step.written().getFirst()), resolve(step.read().getFirst()));
        }
      }
    }
  }

  /** Whether a variable of the step has become part of another. */
  public boolean changes(MachineStep step) {
    return hasMoved(step.read()) || hasMoved(step.written());
  }

  private boolean hasMoved(List<? extends Slice> slices) {
    for (int index = 0; index < slices.size(); index++) {
      if (homes.containsKey(slices.get(index).variable())) {
        return true;
      }
    }
    return false;
  }

  /** Where some dwords are now. The caller renames its operands, and drops copies to themselves. */
  public Slice resolve(Slice slice) {
    Home home = homes.get(slice.variable());
    if (home == null) {
      return slice;
    }
    for (Home next = homes.get(home.variable()); next != null; next = homes.get(home.variable())) {
      home = new Home(next.variable(), next.offset() + home.offset(), home.size());
    }
    homes.put(slice.variable(), home);
    return new Home(home.variable(), home.offset() + slice.offset(), slice.size());
  }

  private void join(Slice to, Slice from) {
    boolean intoSource =
        from.variable().size() >= to.variable().size()
            && from.variable().alignment() >= to.variable().alignment();
    Variable host = (intoSource ? from : to).variable();
    Variable guest = (intoSource ? to : from).variable();
    int offset = (from.offset() - to.offset()) * (intoSource ? 1 : -1);
    boolean fits =
        offset >= 0
            && offset + guest.size() <= host.size()
            && offset % guest.alignment() == 0
            && host.alignment() >= guest.alignment();
    if (host == guest || host.isPinned() || guest.isPinned() || !fits) {
      return;
    }
    List<LiveRange> hostRanges = lifetimes.of(host).subList(offset, offset + guest.size());
    List<LiveRange> guestRanges = lifetimes.of(guest);
    List<MachineStep> needless = new ArrayList<>();
    for (int dword = 0; dword < guest.size(); dword++) {
      var one = new Home(host, offset + dword, 1);
      var other = new Home(guest, dword, 1);
      if (!agree(one, other, hostRanges.get(dword).common(guestRanges.get(dword)), needless)) {
        return;
      }
    }
    dropped.addAll(needless);
    for (int dword = 0; dword < guest.size(); dword++) {
      hostRanges.set(dword, hostRanges.get(dword).union(guestRanges.get(dword)));
    }
    homes.put(guest, new Home(host, offset, guest.size()));
  }

  /**
   * Whether two dwords can be one while both are live. They can if nothing writes them then but
   * copies between them, and steps that leave one undefined. Those go to {@code needless}.
   */
  private boolean agree(Home one, Home other, LiveRange both, List<MachineStep> needless) {
    if (both.length() > 2 * LONGEST_OVERLAP) {
      return false;
    }
    for (int interval = 0; interval < both.intervals(); interval++) {
      for (MachineStep step : steps.subList(both.start(interval) / 2, both.end(interval) / 2)) {
        if (!keeps(step, one, other, needless) || !keeps(step, other, one, needless)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether a step leaves a dword equal to another. */
  private boolean keeps(MachineStep step, Home dword, Home other, List<MachineStep> needless) {
    for (Slice result : step.written()) {
      Slice to = resolve(result);
      int index = dword.offset - to.offset();
      if (to.variable() != dword.variable || index < 0 || index >= to.size()) {
        continue;
      }
      if (step.isUndefining()) {
        return needless.add(step);
      }
      Slice from = step.isCopy() ? resolve(step.read().getFirst()) : null;
      return from != null
          && Stream.of(dword, other)
              .anyMatch(
                  home -> from.variable() == home.variable && from.offset() + index == home.offset);
    }
    return true;
  }

  /** Whether the caller must drop a step, which would now leave a live value undefined. */
  public boolean drops(MachineStep step) {
    return dropped.contains(step);
  }
}
