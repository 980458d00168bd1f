package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.IrModule;
import dev.lowtide.launch.KernelExecutor;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** The calls into our compiler. */
@SuppressWarnings("DoNotCallSuggester") // Goes once no method here only throws.
final class BackEnd {
  private BackEnd() {}

  static String assembly(IrModule module, Gpu gpu) {
    throw missing(module, gpu, "assembly");
  }

  static byte[] object(IrModule module, Gpu gpu) {
    throw missing(module, gpu, "an object");
  }

  static byte[] object(IrModule module, String kernel, Gpu gpu) {
    throw missing(module, gpu, "an object for " + kernel);
  }

  static String dagText(IrModule module, Gpu gpu) {
    throw missing(module, gpu, "the DAG");
  }

  /** For each phase in order, its id and how to get the DAG after it. */
  static SequencedMap<String, Supplier<KernelExecutor>> dagExecutors(
      IrModule module, String kernel, Gpu gpu) {
    throw missing(module, gpu, "the DAG of " + kernel);
  }

  private static InputException missing(IrModule module, Gpu gpu, String what) {
    return new InputException(
        SourceLocation.startOf(module.file()),
        "this build cannot make " + what + " on " + gpu.id());
  }
}
