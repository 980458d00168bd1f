package dev.lowtide.launcher.opencl;

import dev.lowtide.api.KernelInfo;
import dev.lowtide.api.Launcher;
import dev.lowtide.api.OpenClSource;
import dev.lowtide.api.Program;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A linked program. Each kernel is compiled for its first launch, and keeps its code. */
final class Executable {
  final Program program;
  final List<KernelInfo> kernels;
  final List<OpenClSource> sources;
  private final Map<String, Launcher> launchers = new ConcurrentHashMap<>();

  Executable(Program program, List<OpenClSource> sources) {
    this.program = program;
    this.kernels = program.kernels();
    this.sources = sources;
  }

  Launcher launcher(String kernel) {
    return launchers.computeIfAbsent(kernel, program::launcher);
  }
}
