package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kernel on the reference interpreter, whose work-items run as far as a driver steps them. */
public final class SteppedKernel {
  private final TranslatedKernel translation;
  private final boolean hsa;

  /**
   * Prepares a kernel of {@code module}.
   *
   * @param source the program that the module is, if it is unoptimized OpenCL C
   * @throws InputException if the kernel reaches something unsupported
   */
  public SteppedKernel(
      IrModule module, IrFunction kernel, Gpu gpu, @Nullable SourceProgram source) {
    translation = new TranslatedKernel(kernel, gpu, source, new Stops());
    hsa = module.isHsa();
  }

  /**
   * An executor that works on its caller's thread alone. It hands each work-item's turn to {@code
   * driver}, which must step the work-item until it stops running.
   */
  public KernelExecutor drivenBy(Consumer<SteppedItem> driver, boolean findsRaces) {
    Races strictest = translation.observesAtomics() ? Races.TRACED : Races.REPORTED;
    return (grid, arguments, options) -> {
      long steps =
          translation.source() == null ? options.maxSteps() : SourceSearch.stepLimit(options);
      return new Dispatch(
              translation,
              hsa,
              grid,
              arguments,
              new RunOptions(1, steps, options.lenient()),
              Reading.PLAIN,
              new Coverage(translation.sequences()))
          .with(findsRaces ? strictest : Races.RULED_OUT)
          .drivenBy(driver)
          .run();
    };
  }
}
