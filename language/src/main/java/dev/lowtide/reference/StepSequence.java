package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** Steps that run one after another. A call or a barrier ends one, as a terminator does. */
final class StepSequence {
  /** Where control goes after the steps. */
  interface Exit {
    /** The next block, or null if the work-item has ended or waits at a barrier. */
    @Nullable StepSequence take(WorkItem item);
  }

  private Step[] steps = {};
  private Exit exit = _ -> null;
  private int cost;
  private @Nullable Instruction last;

  /** Fills the block, which stands for {@code cost} instructions up to {@code last}. */
  void define(Step[] steps, Exit exit, int cost, Instruction last) {
    this.steps = steps;
    this.exit = exit;
    this.cost = cost;
    this.last = last;
  }

  @Nullable StepSequence run(WorkItem item) {
    item.spend(cost, requireNonNull(last));
    Step.runAll(steps, item);
    return exit.take(item);
  }
}
