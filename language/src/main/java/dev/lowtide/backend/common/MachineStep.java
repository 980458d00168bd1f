package dev.lowtide.backend.common;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What happens at once: it reads all of its sources, then writes all of its results. */
public interface MachineStep {
  List<? extends Slice> read();

  List<? extends Slice> written();

  /** Whether it only moves its one source to its one result. */
  default boolean isCopy() {
    return false;
  }

  /** Whether it only says that its one result may hold anything. */
  default boolean isUndefining() {
    return false;
  }

  /** Whether it matters for more than the variables that it writes. */
  default boolean hasEffect() {
    return true;
  }

  /** Keeps the steps that have an effect, and those that write what a kept one reads. */
  static void removeUnused(List<? extends List<? extends MachineStep>> blocks) {
    Map<Variable, List<MachineStep>> unread =
        HashMap.newHashMap(blocks.stream().mapToInt(List::size).sum());
    Deque<MachineStep> pending = new ArrayDeque<>();
    for (List<? extends MachineStep> block : blocks) {
      for (MachineStep step : block) {
        for (Slice slice : step.written()) {
          unread.computeIfAbsent(slice.variable(), _ -> new ArrayList<>(1)).add(step);
        }
        if (step.hasEffect()) {
          pending.push(step);
        }
      }
    }
    while (!pending.isEmpty()) {
      for (Slice slice : pending.pop().read()) {
        List<MachineStep> writers = unread.remove(slice.variable());
        if (writers != null) {
          writers.forEach(pending::push);
        }
      }
    }
    for (List<? extends MachineStep> block : blocks) {
      block.removeIf(step -> writesOnly(step, unread.keySet()) && !step.hasEffect());
    }
  }

  private static boolean writesOnly(MachineStep step, Set<Variable> variables) {
    for (Slice slice : step.written()) {
      if (!variables.contains(slice.variable())) {
        return false;
      }
    }
    return true;
  }
}
