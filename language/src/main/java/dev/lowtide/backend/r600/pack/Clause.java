package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.common.MachineStep;
import dev.lowtide.backend.r600.code.Task;
import java.util.BitSet;
import java.util.List;

/** What one CF instruction does; for ALU groups, as many as their number needs. */
public sealed interface Clause {
  /** What happens in it, in order. */
  List<? extends MachineStep> steps();

  /** ALU groups. Those in {@code tied}, by index, must stay in one clause with the next. */
  record Groups(List<Group> steps, BitSet tied) implements Clause {}

  /** Fetches that do not depend on each other. */
  record Fetches(List<Task.Fetch> steps) implements Clause {}

  /** A wait for acknowledgements. */
  record Await() implements Clause {
    @Override
    public List<MachineStep> steps() {
      return List.of();
    }
  }

  /** A trap. */
  record Halt() implements Clause {
    @Override
    public List<MachineStep> steps() {
      return List.of();
    }
  }

  /** One export to the next stage. */
  record Output(Task.Output export) implements Clause {
    @Override
    public List<Task.Output> steps() {
      return List.of(export);
    }
  }

  /** One write. */
  record Export(Task.Write write) implements Clause {
    @Override
    public List<Task.Write> steps() {
      return List.of(write);
    }
  }
}
