package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.util.List;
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
  private int number;
  private int cost;
  private @Nullable Instruction last;

  /**
   * Fills the block, which stands for {@code instructions} and has a number for {@link Coverage}.
   */
  void define(Step[] steps, Exit exit, int number, List<Instruction> instructions) {
    this.steps = steps;
    this.exit = exit;
    this.number = number;
    this.cost = instructions.size();
    this.last = instructions.isEmpty() ? null : instructions.getLast();
  }

  @Nullable StepSequence run(WorkItem item) {
    item.cover(number);
    if (last != null) {
      item.spend(cost, last);
    }
    Step.runAll(steps, item);
    return exit.take(item);
  }
}
