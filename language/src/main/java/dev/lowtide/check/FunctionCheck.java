package dev.lowtide.check;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.inputs.LaunchGenerator;
import dev.lowtide.check.inputs.Wrappers;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.Build;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks a function that has no launch, on many generated ones. */
public final class FunctionCheck {
  /** How many defined launches are enough, for one work-item and for a grid. */
  private static final int SINGLE_LAUNCHES = 300;

  private static final int GRID_LAUNCHES = 24;

  /** How many launches may be undefined for each that is wanted. */
  private static final int PATIENCE = 4;

  /** A value that makes a loop this long is not worth waiting for. */
  private static final long MAX_STEPS = 1_000_000;

  private static final int SHOWN_VALUES = 4;

  private final Build build;
  private final IrFunction kernel;
  private Consumer<String> output = _ -> {};

  /** Finds the kernel, or puts one around a plain function. */
  public FunctionCheck(Build original, String name) {
    IrFunction function =
        original
            .module()
            .function(name)
            .filter(found -> !found.isDeclaration())
            .orElseThrow(
                () ->
                    new InputException(
                        SourceLocation.startOf(original.module().file()),
                        "no function is named '" + name + "'"));
    if (!function.isEntry()) {
      Wrappers.obstacle(function)
          .ifPresent(
              obstacle -> {
                throw obstacle;
              });
    }
    build =
        function.isEntry()
            ? original
            : original.extendedFor(
                wrapped(original.module(), function),
                plain -> Wrappers.around(plain, original.module()));
    kernel = build.module().function(Wrappers.kernelOf(function)).orElseThrow();
  }

  /** The same list for each root of a module, so that they share one build. */
  private static List<IrFunction> wrapped(IrModule module, IrFunction wanted) {
    List<IrFunction> roots =
        Wrappers.roots(module).stream()
            .filter(root -> !root.isEntry() && Wrappers.obstacle(root).isEmpty())
            .toList();
    return roots.contains(wanted) ? roots : List.of(wanted);
  }

  /** The program that has the kernel which the launches are for. */
  public Build build() {
    return build;
  }

  public String kernel() {
    return kernel.name();
  }

  /** Has {@code listener} get the output of the first launch that prints. */
  public FunctionCheck printingTo(Consumer<String> listener) {
    output = listener;
    return this;
  }

  /** The first mismatch, or else the worst verdict of the launches that the IR defines. */
  public Finding run(RunOptions options, long seed) {

    var checker =
        new Checker(
                build,
                kernel.name(),
                options,
                Math.min(options.maxSteps(), MAX_STEPS),
                Checker.Depth.EVERY_PHASE)
            .printingTo(output);
    var generator = new LaunchGenerator(kernel, build.gpu(), seed);
    int wanted =
        !generator.hasInputs() && generator.isSingle()
            ? 1
            : generator.isSingle() ? SINGLE_LAUNCHES : GRID_LAUNCHES;
    Finding worst = Finding.MATCH;
    Finding refusal = Finding.MATCH;
    int defined = 0;
    int tried = 0;
    int outOfBounds = 0;
    long cost = 0;
    while (defined < wanted && cost < (long) PATIENCE * wanted) {
      Launch launch = generator.next();
      Finding finding = checker.check(launch);
      tried++;
      cost +=
          1
              + launch.arguments().values().stream().mapToLong(spec -> spec.type().size()).sum()
                  * wanted
                  / (64 << 20);
      if (checker.lastFault() == null) {
        defined++;
        worst = worst.or(finding);
      } else {
        refusal = finding;
        cost += checker.lastFault() == KernelFault.Kind.STEP_LIMIT ? wanted / GRID_LAUNCHES : 0;
      }
      if (checker.lastFault() == KernelFault.Kind.OUT_OF_BOUNDS
          && defined == 0
          && ++outOfBounds % 7 == 0) {
        generator.growBuffers();
      }
      if (finding.isMismatch() || finding.verdict() == Finding.Verdict.COMPILER_FAILED) {
        return finding.isMismatch() ? finding.withLine("launch: " + summary(launch)) : finding;
      }
    }
    return defined > 0
        ? worst
        : refusal.withMessage(
            "none of " + tried + " generated launches is defined; the last: ", refusal.message());
  }

  private static String summary(Launch launch) {
    StringJoiner text = new StringJoiner("; ");
    long items = launch.grid().global().product();
    text.add(items + (items == 1 ? " work-item" : " work-items"));
    for (var argument : launch.arguments().entrySet()) {
      ArgumentSpec spec = argument.getValue();
      Optional<ShaderPort> port = ShaderPort.withKey(argument.getKey());
      if (port.filter(ShaderPort::isOutput).isPresent()) {
        continue;
      }
      dev.lowtide.launch.ArrayType type = spec.type();
      byte[] bytes = spec.toBytes();
      boolean isValue = spec.kind() == ArgumentSpec.Kind.VALUE;
      int shown = Math.min(type.components(), isValue ? 16 : SHOWN_VALUES);
      String values =
          IntStream.range(0, shown)
              .mapToObj(i -> " " + type.scalar().format(type.read(bytes, i)))
              .collect(Collectors.joining());
      text.add(
          spec.kind() == ArgumentSpec.Kind.LOCAL
              ? "local " + type
              : port.map(name -> name + " ").orElse("")
                  + (isValue ? "" : "buffer ")
                  + (isValue && type.length() == 1 ? type.elementName() : type)
                  + values
                  + (shown < type.components() ? " ..." : ""));
    }
    return text.toString();
  }
}
