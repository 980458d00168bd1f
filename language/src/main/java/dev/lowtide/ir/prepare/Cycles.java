package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;

/** Finds strongly connected components with Tarjan's algorithm. */
final class Cycles {
  private static final class Visit {
    final BasicBlock block;
    final Iterator<BasicBlock> successors;
    final int number;
    int lowest;

    Visit(BasicBlock block, int number) {
      this.block = block;
      this.successors = block.successors().iterator();
      this.number = number;
      this.lowest = number;
    }
  }

  private static final int ASSIGNED = Integer.MAX_VALUE;

  private final Map<BasicBlock, Integer> numbers = new HashMap<>();
  private final Deque<Visit> path = new ArrayDeque<>();
  private final Deque<BasicBlock> unassigned = new ArrayDeque<>();
  private final List<Set<BasicBlock>> cycles = new ArrayList<>();

  private Cycles() {}

  /** The largest cycles among {@code blocks} that do not pass {@code root}, which reaches all. */
  static List<Set<BasicBlock>> within(Set<BasicBlock> blocks, BasicBlock root) {
    var search = new Cycles();
    search.enter(root);
    while (!search.path.isEmpty()) {
      Visit visit = search.path.getFirst();
      if (!visit.successors.hasNext()) {
        search.leave(root);
        continue;
      }
      BasicBlock next = visit.successors.next();
      if (blocks.contains(next) && !next.equals(root)) {
        Integer number = search.numbers.get(next);
        if (number == null) {
          search.enter(next);
        } else {
          visit.lowest = Math.min(visit.lowest, number);
        }
      }
    }
    return search.cycles;
  }

  private void enter(BasicBlock block) {
    path.push(new Visit(block, numbers.size()));
    numbers.put(block, numbers.size());
    unassigned.push(block);
  }

  private void leave(BasicBlock root) {
    Visit visit = path.pop();
    if (visit.lowest < visit.number) {
      path.getFirst().lowest = Math.min(path.getFirst().lowest, visit.lowest);
      return;
    }
    SequencedSet<BasicBlock> component = new LinkedHashSet<>();
    while (!component.contains(visit.block)) {
      numbers.put(unassigned.getFirst(), ASSIGNED);
      component.addFirst(unassigned.pop());
    }
    if (component.size() > 1
        || (!visit.block.equals(root) && visit.block.successors().contains(visit.block))) {
      cycles.add(component);
    }
  }
}
