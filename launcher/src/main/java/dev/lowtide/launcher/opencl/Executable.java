package dev.lowtide.launcher.opencl;

import dev.lowtide.api.KernelInfo;
import dev.lowtide.api.Launcher;
import dev.lowtide.api.OpenClSource;
import dev.lowtide.api.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A linked program. Each kernel is compiled for its first launch, and keeps its code. */
final class Executable {
  private record Sized(Range range, Launcher launcher) {}

  final Program program;
  final List<KernelInfo> kernels;
  final List<OpenClSource> sources;
  private final Map<String, Launcher> launchers = new HashMap<>();
  private final Map<String, Sized> lastUsed = new HashMap<>();

  Executable(Program program, List<OpenClSource> sources) {
    this.program = program;
    this.kernels = program.kernels();
    this.sources = sources;
  }

  /** Only the device's thread calls this. Most launches have the range of the one before. */
  Launcher launcher(String kernel, Range range) {
    Sized sized = lastUsed.get(kernel);
    if (sized == null || !sized.range.isSameAs(range)) {
      sized = new Sized(range, range.applyTo(launchers.computeIfAbsent(kernel, program::launcher)));
      lastUsed.put(kernel, sized);
    }
    return sized.launcher;
  }
}
