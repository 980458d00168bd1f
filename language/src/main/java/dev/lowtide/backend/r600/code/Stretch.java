package dev.lowtide.backend.r600.code;

import dev.lowtide.backend.common.FlowBlock;
import dev.lowtide.backend.common.MachineStep;
import java.util.ArrayList;
import java.util.List;

/** Tasks that run straight through, and the step of the control flow that comes after them. */
public final class Stretch {
  /** What follows a stretch. Before an if and a loop's end, its last task sets the exec mask. */
  public enum Ending {
    IF,
    ELSE,
    END_IF,
    LOOP,
    END_LOOP,
    END
  }

  private final List<Task> tasks = new ArrayList<>();
  private final List<Integer> predecessors = new ArrayList<>();
  private final int loopDepth;
  private Ending ending = Ending.END;

  Stretch(int loopDepth) {
    this.loopDepth = loopDepth;
  }

  /** Passes edit this list in place. */
  public List<Task> tasks() {
    return tasks;
  }

  /** The indices of the stretches from which a lane can come. */
  public List<Integer> predecessors() {
    return predecessors;
  }

  public Ending ending() {
    return ending;
  }

  public void setEnding(Ending ending) {
    this.ending = ending;
  }

  /** The stretch for register allocation, with its tasks in the given steps. */
  public FlowBlock flow(List<? extends MachineStep> steps) {
    return new FlowBlock(steps, predecessors, loopDepth);
  }
}
