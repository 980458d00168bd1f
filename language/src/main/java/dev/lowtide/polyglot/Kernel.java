package dev.lowtide.polyglot;

import dev.lowtide.check.Checker;
import dev.lowtide.check.Outcome;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import dev.lowtide.run.device.Call;
import dev.lowtide.run.device.Refusal;
import dev.lowtide.run.device.Signature;
import java.util.List;
import java.util.function.Supplier;

/**
 * A kernel in one context. Called with sizes it gives a launcher, which is called with arguments.
 */
final class Kernel {
  private static final List<String> SIZES = List.of("global size", "local size", "offset");

  private final LowtideContext context;
  private final SharedProgram program;
  private final IrFunction function;

  Kernel(LowtideContext context, SharedProgram program, IrFunction function) {
    this.context = context;
    this.program = program;
    this.function = function;
  }

  Object launcher(List<Object> sizes) {
    GridSpec grid = refusing(() -> grid(sizes));
    Signature signature = program.signature(function);
    return new Procedure(
            "launcher of " + function.name(),
            values -> refusing(() -> run(grid, context.call(signature, values))))
        .put(
            "check",
            new Procedure(
                "check", values -> refusing(() -> check(grid, context.call(signature, values)))));
  }

  private Object run(GridSpec grid, Call call) {
    RunStatistics statistics =
        call.run(
            grid,
            launch ->
                program
                    .runIfWatched(context, function, launch)
                    .orElseGet(() -> program.with(function, build -> execute(build, launch))));
    return new Structure(
            statistics.instructions() + " instructions in " + statistics.seconds() + " s")
        .put("seconds", statistics.seconds())
        .put("instructions", statistics.instructions());
  }

  private RunStatistics execute(Build build, Launch launch) {
    BoundLaunch bound = build.bind(launch);
    return bound.run(
        program.executor(build, function.name()),
        bound.newArguments(),
        context.runOptions(),
        context::print);
  }

  private Object check(GridSpec grid, Call call) {
    Launch launch = call.capture(grid);
    return program.with(
        function,
        build -> {
          Checker checker =
              new Checker(build, function.name(), context.runOptions(), Checker.Depth.EVERY_PHASE)
                  .printingTo(context::print);
          return ModuleObject.verdict(
              function.name(), build, new Outcome(checker.check(launch), checker, false));
        });
  }

  private <T> T refusing(Supplier<T> job) {
    try {
      return job.get();
    } catch (Refusal e) {
      throw new LowtideException(
          "kernel " + function.name() + ": " + e.getMessage(), program.placeOf(function));
    }
  }

  private static GridSpec grid(List<Object> given) {
    if (given.isEmpty() || given.size() > SIZES.size()) {
      throw new Refusal(
          "call it with the global size, and perhaps the local size and an offset; then call the result with the kernel's arguments");
    }
    List<Integer> global = sizes(given, 0, 3);
    if (global.isEmpty()) {
      throw new Refusal("the global size is missing");
    }
    return GridSpec.of(global, sizes(given, 1, global.size()), sizes(given, 2, global.size()));
  }

  /** A number, an array of them, or none for null. */
  private static List<Integer> sizes(List<Object> given, int index, int dimensions) {
    if (index >= given.size() || Foreign.isNull(given.get(index))) {
      return List.of();
    }
    Object value = given.get(index);
    long length = Foreign.length(value);
    if (length > dimensions) {
      throw new Refusal(
          "the " + SIZES.get(index) + " has " + length + " dimensions, and may have " + dimensions);
    }
    return (length < 0 ? List.of(value) : Foreign.elements(value))
        .stream()
            .map(
                size ->
                    Foreign.count(size)
                        .orElseThrow(
                            () ->
                                new Refusal(
                                    "the "
                                        + SIZES.get(index)
                                        + " must be a number from 0 to 2^31 - 1, or an array of them, not "
                                        + Foreign.describe(size))))
            .toList();
  }
}
