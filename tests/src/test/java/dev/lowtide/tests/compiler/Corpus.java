package dev.lowtide.tests.compiler;

import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.base.Gpu;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Modules that between them use most of what the back ends can emit. */
final class Corpus {
  /** Some kernels of a module, under a name for reports. */
  record Entry(String name, IrModule module, List<IrFunction> kernels) {
    MachineCode compile(Gpu gpu) {
      return Compiler.of(gpu).compile(module, kernels);
    }
  }

  private Corpus() {}

  static Stream<Entry> of(Gpu gpu) throws IOException {
    OutsideTools.requireOpenCl();
    Target target = gpu == Gpu.SI ? Target.SI : Target.R600;
    Options options = Options.defaults().withTarget(target);
    Stream<Entry> files =
        Stream.of(
                "tests/bench",
                "tests/cases",
                "tests/intrinsics",
                "tests/launches",
                "tests/opencl/valid",
                "tests/shaders",
                "examples")
            .flatMap(folder -> Program.find(Project.file(folder)).stream())
            .filter(file -> Program.load(file, Options.defaults()).targets().contains(target))
            .map(file -> entry(file.getFileName().toString(), Program.load(file, options).ir()));
    Stream<Entry> rules =
        RuleCase.all().stream()
            .filter(test -> test.gpu() == gpu)
            .map(test -> new Entry(test.toString(), test.module(), List.of(test.kernel())));
    Stream<Entry> large =
        LargeKernels.all().entrySet().stream()
            .map(kernel -> entry(kernel.getKey(), kernel.getValue()));
    return Stream.of(files, rules, large).flatMap(Function.identity());
  }

  private static Entry entry(String name, String ir) {
    IrModule module = Parser.parse(name, ir);
    return new Entry(name, module, module.entries());
  }
}
