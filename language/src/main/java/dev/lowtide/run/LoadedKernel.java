package dev.lowtide.run;

import dev.lowtide.emulator.GpuObject;
import dev.lowtide.launch.KernelExecutor;

/** A kernel's machine code, which the emulator has decoded. */
public final class LoadedKernel {
  private final String file;
  private final GpuObject object;
  private final String kernel;

  LoadedKernel(String file, GpuObject object, String kernel) {
    this.file = file;
    this.object = object;
    this.kernel = kernel;
  }

  public KernelExecutor on(Hardware hardware) {
    return new EmulatorExecutor(file, object, kernel, hardware, Observation.NONE);
  }

  public KernelExecutor observed(Observation observation) {
    return new EmulatorExecutor(file, object, kernel, Hardware.PLAIN, observation);
  }
}
