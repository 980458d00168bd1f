package dev.lowtide.backend.r600;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.emit.KernelWords;
import dev.lowtide.backend.r600.emit.Layout;
import dev.lowtide.backend.r600.emit.ProgramPrinter;
import dev.lowtide.backend.r600.emit.ProgramWriter;
import dev.lowtide.backend.r600.emit.WordOrigins;
import dev.lowtide.backend.r600.pack.GprAllocator;
import dev.lowtide.backend.r600.pack.PackedKernel;
import dev.lowtide.backend.r600.select.R600Selector;
import dev.lowtide.dag.Graph;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** R600's stages after the DAG, in order. */
public final class R600BackEnd {
  private R600BackEnd() {}

  /** Compiles graphs that are legal for {@link R600Target}, each before it takes the next. */
  public static MachineCode compile(Stream<Graph> graphs) {
    List<PackedKernel> packed =
        graphs.map(R600Selector::select).map(GprAllocator::allocate).toList();
    List<KernelWords> programs = packed.stream().map(Layout::of).toList();
    return new MachineCode(
        () -> ProgramPrinter.print(programs),
        ProgramWriter.write(programs),
        () -> ProgramPrinter.placed(programs, new WordOrigins(packed)::next),
        packed.stream()
            .map(PackedKernel::kernel)
            .collect(Collectors.toMap(R600Kernel::name, R600Kernel::spills)));
  }
}
