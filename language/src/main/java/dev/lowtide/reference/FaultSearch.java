package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import java.util.List;

/** The runs of one launch that serve only to find the kernel's faults. Each throws the first. */
record FaultSearch(
    TranslatedKernel translation, boolean hsa, Grid grid, RunOptions options, Coverage coverage) {
  /** How many times the steps of a finished run another order of its work-items may take. */
  private static final int SLACK = 16;

  /**
   * Runs the kernel on {@code arguments}. If only atomics can have kept it from a race, it finds
   * out whether they did.
   */
  RunStatistics run(List<Argument> arguments) {
    List<Argument> initial =
        translation.observesAtomics() || translation.hasLocalMemory()
            ? ReferenceInterpreter.copy(arguments)
            : arguments;
    Dispatch dispatch = dispatch(arguments, options);
    RunStatistics statistics;
    try {
      statistics = dispatch.run();
    } catch (KernelFault fault) {
      throw causeOf(fault, initial);
    }
    if (dispatch.reliesOnAtomics()) {
      traceAtomics(initial);
    }
    return statistics;
  }

  /**
   * Requires that atomics order all accesses that barriers do not. One order of the work-items may
   * do so by luck, as when each reads what the one before has written, so the reverse is tried too.
   */
  void traceAtomics(List<Argument> initial) {
    long limit = options.maxSteps();
    for (Races order : List.of(Races.TRACED, Races.TRACED_BACKWARDS)) {
      var alone = new RunOptions(1, limit, options.lenient());
      try {
        long steps =
            dispatch(ReferenceInterpreter.copy(initial), alone).with(order).run().instructions();
        limit = Math.min(limit, SLACK * steps);
      } catch (KernelFault fault) {
        // A work-item may spin until an earlier one acts, which in this order never happens.
        if (fault.kind() != KernelFault.Kind.STEP_LIMIT) {
          throw fault;
        }
      }
    }
  }

  /**
   * The race behind a fault, or else the fault. Where a barrier is missing, a work-item uses local
   * memory before its neighbour has had its turn to write it, which first shows as uninitialized.
   */
  KernelFault causeOf(KernelFault fault, List<Argument> initial) {
    if (fault.kind() == KernelFault.Kind.UNDEFINED_BEHAVIOUR && translation.hasLocalMemory()) {
      try {
        new Dispatch(
                translation,
                hsa,
                grid,
                ReferenceInterpreter.copy(initial),
                options,
                Reading.PLAIN,
                new Coverage(translation.sequences()))
            .with(Races.IN_LOCAL_MEMORY)
            .run();
      } catch (KernelFault other) {
        return other.kind() == KernelFault.Kind.DATA_RACE ? other : fault;
      }
    }
    return fault;
  }

  private Dispatch dispatch(List<Argument> arguments, RunOptions limits) {
    return new Dispatch(translation, hsa, grid, arguments, limits, Reading.PLAIN, coverage);
  }
}
