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
import java.util.stream.Stream;

/** SI's stages after the DAG, in order. */
public final class SiBackEnd {
  private SiBackEnd() {}

  /** Compiles graphs that are legal for {@link SiTarget}, each before it takes the next. */
  public static MachineCode compile(Stream<Graph> graphs) {
    List<FinishedKernel> kernels =
        graphs.map(SiBackEnd::allocated).map(FinishedKernel::of).toList();
    return new MachineCode(
        () -> AssemblyPrinter.print(kernels),
        ObjectWriter.write(kernels),
        () -> AssemblyPrinter.placed(kernels),
        kernels.stream().collect(Collectors.toMap(FinishedKernel::name, FinishedKernel::spills)));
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
