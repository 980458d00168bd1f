package dev.lowtide.launch;

import java.util.List;

/** One kernel, ready to run on the reference interpreter, the DAG or the emulator. */
public interface KernelExecutor {
  /**
   * Runs the kernel on arguments that fit its parameters, changing the buffers in place.
   *
   * @throws dev.lowtide.base.KernelFault if the kernel is at fault
   */
  RunStatistics run(Grid grid, List<Argument> arguments, RunOptions options);
}
