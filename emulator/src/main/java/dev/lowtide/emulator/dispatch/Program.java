package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.engine.Routine;
import java.util.List;

/** An object's kernels, as one ISA understands them. */
public interface Program {
  List<String> kernelNames();

  /** Prepares a launch of one of those kernels. */
  Job prepare(String kernel, LaunchGrid grid, List<KernelArgument> arguments, Routine.Style style);
}
