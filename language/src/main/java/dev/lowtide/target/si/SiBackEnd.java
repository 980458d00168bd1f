package dev.lowtide.target.si;

import dev.lowtide.dag.Graph;
import dev.lowtide.machine.MachineCode;
import dev.lowtide.target.si.allocate.RegisterAllocator;
import dev.lowtide.target.si.code.Kernel;
import dev.lowtide.target.si.emit.AssemblyPrinter;
import dev.lowtide.target.si.emit.FinishedKernel;
import dev.lowtide.target.si.emit.ObjectWriter;
import dev.lowtide.target.si.select.Selector;
import java.util.List;

/** SI's stages after the DAG, in order. */
public final class SiBackEnd {
  private SiBackEnd() {}

  /** Compiles graphs that are legal for {@link SiTarget}. */
  public static MachineCode compile(List<Graph> graphs) {
    List<FinishedKernel> kernels =
        graphs.stream().map(graph -> FinishedKernel.of(allocated(graph))).toList();
    return new MachineCode(
        () -> AssemblyPrinter.print(kernels),
        ObjectWriter.write(kernels),
        () -> AssemblyPrinter.placed(kernels));
  }

  /**
   * Scratch memory takes registers from the start, so a kernel that turns out to spill starts
   * again.
   */
  private static Kernel allocated(Graph graph) {
    Kernel kernel = Selector.select(graph, false);
    if (!RegisterAllocator.allocate(kernel)) {
      kernel = Selector.select(graph, true);
      RegisterAllocator.allocate(kernel);
    }
    return kernel;
  }
}
