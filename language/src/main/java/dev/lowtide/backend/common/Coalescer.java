package dev.lowtide.backend.common;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes copies needless by making one variable part of the other, wherever their dwords are never
 * live at once. That builds tuples in place, and keeps a phi in one register. Inner loops go first.
 */
public final class Coalescer {
  private record Home(Variable variable, int offset, int size) implements Slice {}

  private final Lifetimes lifetimes;

  /** Where a variable has gone: a part of another, which may have gone on itself. */
  private final Map<Variable, Home> homes = new HashMap<>();

  public Coalescer(List<FlowBlock> blocks, Bank bank) {
    lifetimes = new Lifetimes(blocks, List.of(), bank);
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
    for (int dword = 0; dword < guest.size(); dword++) {
      if (hostRanges.get(dword).overlaps(guestRanges.get(dword))) {
        return;
      }
    }
    for (int dword = 0; dword < guest.size(); dword++) {
      hostRanges.set(dword, hostRanges.get(dword).union(guestRanges.get(dword)));
    }
    homes.put(guest, new Home(host, offset, guest.size()));
  }
}
