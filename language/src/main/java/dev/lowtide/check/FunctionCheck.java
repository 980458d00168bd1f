package dev.lowtide.check;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.inputs.MissingMemory;
import dev.lowtide.check.inputs.ParameterUse;
import dev.lowtide.check.inputs.Wrappers;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.Build;
import java.util.List;

/** Checks a function that has no launch, on many generated ones. */
public final class FunctionCheck {
  private final Build build;
  private final IrFunction kernel;
  private final boolean isWrapped;
  private final List<String> changes;

  /** Finds the kernel, or puts one around a plain function. */
  public FunctionCheck(Build given, String name) {
    changes = changesIn(given, name);
    Build original =
        changes.isEmpty()
            ? given
            : given.edited(() -> MissingMemory.supply(given.module(), given.irText(), given.gpu()));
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
      if (original.hasGivenCode()) {
        throw new InputException(
            function.location(),
            function + " is no kernel or shader, so its code in an object cannot be launched");
      }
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
    isWrapped = !function.isEntry();
    kernel = build.module().function(Wrappers.kernelOf(function)).orElseThrow();
  }

  /** In OpenCL C an undefined address is the kernel's fault, and an object cannot be changed. */
  private static List<String> changesIn(Build build, String name) {
    return build
        .module()
        .function(name)
        .filter(_ -> build.isFromIr() && !build.hasGivenCode())
        .map(function -> MissingMemory.changesIn(function, build.module(), build.gpu()))
        .orElse(List.of());
  }

  /** The same list for each root of a module, so that they share one build. */
  private static List<IrFunction> wrapped(IrModule module, IrFunction wanted) {
    List<IrFunction> roots =
        Wrappers.roots(module).stream()
            .filter(root -> !root.isEntry() && Wrappers.obstacle(root).isEmpty())
            .toList();
    return roots.contains(wanted) ? roots : List.of(wanted);
  }

  /** Whether the work-items of a grid can tell each other apart. */
  public boolean readsIds() {
    return new ParameterUse(kernel).dimensions() > 0;
  }

  /** A checker for the kernel, to be given to {@link #run}. */
  public Checker newChecker(RunOptions options) {
    return new Checker(build, kernel.name(), options, Checker.Depth.EVERY_PHASE);
  }

  /** The first mismatch, or else the verdict that the checker's evidence is then enough for. */
  public Outcome run(Checker checker, Search search) {
    if (checker.build().equals(build)) {
      changes.forEach(checker.evidence()::note);
    }
    return outcome(new LaunchSeries(checker, checker.kernel(), build.gpu(), search).run(), checker);
  }

  /** A finding of one of this function's checkers. */
  public Outcome outcome(Finding finding, Checker checker) {
    return new Outcome(finding, checker, isWrapped);
  }
}
