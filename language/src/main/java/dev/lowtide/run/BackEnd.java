package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.dag.GraphPrinter;
import dev.lowtide.evaluate.DagExecutor;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.rewrite.RewriteLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The calls into our compiler. */
final class BackEnd {
  private BackEnd() {}

  static String assembly(IrModule module, Gpu gpu) {
    return Compiler.of(gpu).compile(module, module.kernels()).assembly().get();
  }

  static byte[] object(IrModule module, Gpu gpu) {
    return Compiler.of(gpu).compile(module, module.kernels()).object();
  }

  static byte[] object(IrModule module, String kernel, Gpu gpu) {
    return Compiler.of(gpu)
        .compile(module, List.of(module.function(kernel).orElseThrow()))
        .object();
  }

  static String dagText(IrModule module, Gpu gpu) {
    return module.kernels().stream()
        .map(
            kernel ->
                GraphPrinter.print(
                    Compiler.of(gpu).lower(module, kernel, Phase.LAST, RewriteLog.unlimited())))
        .collect(Collectors.joining("\n"));
  }

  /** For each phase in order, its id and how to get the DAG after it. */
  static SequencedMap<String, Supplier<KernelExecutor>> dagExecutors(
      IrModule module, String kernel, Gpu gpu) {
    IrFunction function = module.function(kernel).orElseThrow();
    SequencedMap<String, Supplier<KernelExecutor>> executors = new LinkedHashMap<>();
    for (Phase phase : Phase.values()) {
      executors.put(
          phase.id(),
          () ->
              new DagExecutor(
                  Compiler.of(gpu).lower(module, function, phase, RewriteLog.unlimited()), 1));
    }
    return executors;
  }
}
