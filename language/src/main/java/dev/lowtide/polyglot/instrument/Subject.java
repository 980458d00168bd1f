package dev.lowtide.polyglot.instrument;

import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.run.Build;

/** A kernel in the form in which tools see it: as OpenCL C, as IR or as machine code. */
public abstract sealed class Subject permits IrSubject, MachineSubject {
  /** The source of OpenCL C, or the text of IR, on the reference interpreter. It may run clang. */
  public static Subject ofSource(Build build, String kernel, Sources sources, boolean findsRaces) {
    Presentation presentation =
        build
            .debugInfo()
            .<Presentation>map(info -> new OpenClPresentation(build, info, sources))
            .orElseGet(() -> new IrPresentation(build, sources.main()));
    return new IrSubject(build.gpu(), kernel, presentation, findsRaces);
  }

  /** The disassembly, on the emulator. It compiles the kernel. */
  public static Subject ofMachineCode(Build build, String kernel, String language) {
    return new MachineSubject(build, kernel, language);
  }

  public abstract Outline outline();

  /**
   * An executor that hands every turn to {@code launch}. Making it may take as long as compiling.
   */
  abstract KernelExecutor executorFor(WatchedLaunch launch);
}
