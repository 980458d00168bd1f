package dev.lowtide.backend.si;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.si.allocate.RegisterAllocator;
import dev.lowtide.backend.si.code.SiKernel;
import dev.lowtide.backend.si.emit.AssemblyPrinter;
import dev.lowtide.backend.si.emit.FinishedKernel;
import dev.lowtide.backend.si.emit.ObjectWriter;
import dev.lowtide.backend.si.select.Selector;
import dev.lowtide.dag.Graph;
import java.util.List;
import java.util.stream.Collectors;

/** SI's stages after the DAG, in order. */
public final class SiBackEnd {
  private SiBackEnd() {}

  /** Compiles graphs that are legal for {@link SiTarget}. */
  public static MachineCode compile(List<Graph> graphs) {
    List<SiKernel> allocated = graphs.stream().map(SiBackEnd::allocated).toList();
    List<FinishedKernel> kernels = allocated.stream().map(FinishedKernel::of).toList();
    return new MachineCode(
        () -> AssemblyPrinter.print(kernels),
        ObjectWriter.write(kernels),
        () -> AssemblyPrinter.placed(kernels),
        allocated.stream().collect(Collectors.toMap(SiKernel::name, SiKernel::spills)));
  }

  /**
   * Scratch memory takes registers from the start, so a kernel that turns out to spill starts
   * again.
   */
  private static SiKernel allocated(Graph graph) {
    SiKernel kernel = Selector.select(graph, false);
    if (!RegisterAllocator.allocate(kernel)) {
      kernel = Selector.select(graph, true);
      RegisterAllocator.allocate(kernel);
    }
    return kernel;
  }
}
