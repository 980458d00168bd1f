package dev.lowtide.run;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.launch.KernelExecutor;
import java.util.Map;
import java.util.function.Supplier;

/** A kernel's machine code, which the emulator has decoded. */
public final class LoadedKernel {
  private final String file;
  private final GpuObject object;
  private final String kernel;
  private final boolean isOurs;

  private final Supplier<Map<Integer, SourceLocation>> places;

  /**
   * {@code places} gives the IR instruction that the code at each address comes from, where that is
   * known.
   */
  LoadedKernel(
      String file,
      GpuObject object,
      String kernel,
      boolean isOurs,
      Supplier<Map<Integer, SourceLocation>> places) {
    this.isOurs = isOurs;
    this.places = places;
    this.file = file;
    this.object = object;
    this.kernel = kernel;
  }

  /**
   * For a check, which holds our own compiler to every rule of the hardware. Others may pass a
   * vector's index unchecked to a relative move, since one out of range only gives poison.
   */
  public KernelExecutor on(Hardware hardware) {
    var executor =
        new EmulatorExecutor(file, object, kernel, hardware, isOurs, Observation.NONE, Map::of);
    return isOurs
        ? executor
        : (grid, arguments, options) ->
            executor.run(grid, arguments, options, LaunchOptions::withWildRegisters);
  }

  /** For a user's own run, whose fault also names its place in the IR. */
  public KernelExecutor observed(Observation observation) {
    return new EmulatorExecutor(file, object, kernel, Hardware.PLAIN, false, observation, places);
  }

  /** For a proof. */
  public KernelModel model() {
    return EmulatorExecutor.translating(file, () -> object.model(kernel));
  }

  /** For a debugger. */
  public SteppedCode stepped() {
    return new SteppedCode(
        new EmulatorExecutor(
            file, object, kernel, Hardware.PLAIN, false, Observation.NONE, places));
  }
}
