package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.IrFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;

/**
 * Gives each cycle one entry, its header. An irreducible cycle gets a {@link Dispatcher}.
 *
 * <p>Work-items meet at a barrier only if they get there in the same round of the loop. Where that
 * is in doubt, the dispatcher cuts the cycle after its barriers instead of at its entries: each
 * round then takes every work-item to its next barrier, and cycles without one become inner loops.
 */
final class LoopHeaders {
  private final IrFunction function;

  /** The blocks that a cut after a barrier has opened a way around. */
  private final Set<BasicBlock> bypassed = new HashSet<>();

  LoopHeaders(IrFunction function) {
    this.function = function;
  }

  /**
   * Returns the header of {@code cycle}, which gains any blocks made for it.
   *
   * @param sources the blocks outside the cycle that branch into it
   */
  BasicBlock headerOf(Set<BasicBlock> cycle, Set<BasicBlock> sources) {
    SequencedSet<BasicBlock> targets = new LinkedHashSet<>();
    for (BasicBlock source : sources) {
      source.successors().stream().filter(cycle::contains).forEach(targets::add);
    }
    List<BasicBlock> barriers =
        cycle.stream()
            .filter(block -> block.instructions().stream().anyMatch(Barriers::isOfGroup))
            .toList();
    if (targets.size() == 1
        && (barriers.isEmpty() || !hasLatchBefore(barriers, targets.getFirst(), cycle))) {
      return targets.getFirst();
    }
    List<BasicBlock> rerouted = new ArrayList<>(sources);
    if (barriers.isEmpty()) {
      rerouted.addAll(cycle);
    } else {
      rerouted.addAll(barriers);
      barriers.forEach(barrier -> targets.addAll(barrier.successors()));
      bypassed.addAll(cycle);
    }
    List<BasicBlock> added = Dispatcher.insert(targets, rerouted);
    cycle.addAll(added);
    function.blocks().addAll(added);
    return added.getFirst();
  }

  /** Whether some back edge comes before every barrier: an inner loop may share the header. */
  private static boolean hasLatchBefore(
      List<BasicBlock> barriers, BasicBlock header, Set<BasicBlock> cycle) {
    Set<BasicBlock> after = new HashSet<>(barriers);
    Deque<BasicBlock> waiting = new ArrayDeque<>(barriers);
    while (!waiting.isEmpty()) {
      for (BasicBlock next : waiting.pop().successors()) {
        if (cycle.contains(next) && !next.equals(header) && after.add(next)) {
          waiting.push(next);
        }
      }
    }
    return cycle.stream()
        .anyMatch(block -> !after.contains(block) && block.successors().contains(header));
  }

  /** Makes each definition dominate its uses again, once all cycles have their headers. */
  void finish() {
    if (!bypassed.isEmpty()) {
      SsaRepair.run(function, bypassed);
    }
  }
}
