package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.launch.ShaderArgument;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel as its IR defines it. Unless a run is lenient, it faults on undefined behaviour,
 * data races, divergent barriers and uninitialized results. Interrupting the calling thread ends a
 * run with a {@link CancellationException}. Runs may overlap.
 */
public final class ReferenceInterpreter implements KernelExecutor {
  private final TranslatedKernel translation;
  private final boolean hsa;
  private @Nullable SourceSearch source;

  /**
   * Prepares a kernel of {@code module}.
   *
   * @throws InputException if there is no such kernel, or it reaches something unsupported
   */
  public ReferenceInterpreter(IrModule module, String kernel, Gpu gpu) {
    this(
        module,
        module
            .function(kernel)
            .filter(function -> !function.isDeclaration())
            .orElseThrow(
                () ->
                    new InputException(
                        SourceLocation.startOf(module.file()), "no kernel is named " + kernel)),
        gpu);
  }

  /**
   * Prepares a verified function that need not be among the module's own, such as a pass's result.
   */
  public ReferenceInterpreter(IrModule module, IrFunction kernel, Gpu gpu) {
    translation = new TranslatedKernel(kernel, gpu, null);
    hsa = module.isHsa();
  }

  /**
   * Has the kernel's own faults looked for in its source, where the optimizer has neither hidden
   * any nor added races. Results still come from the IR. Lenient runs never ask for the source.
   */
  public ReferenceInterpreter withSource(Supplier<Optional<SourceProgram>> program) {
    source = new SourceSearch(translation.kernel().function(), translation.layout().gpu(), program);
    return this;
  }

  @Override
  public RunStatistics run(Grid grid, List<Argument> arguments, RunOptions options) {
    requireFit(arguments);
    long start = System.nanoTime();
    Coverage coverage = newCoverage();
    SourceSearch.Ending search =
        source == null
            ? SourceSearch.Ending.NO_SOURCE
            : source.run(grid, arguments, options, coverage);
    RunStatistics result =
        search.clears()
            ? new Dispatch(translation, hsa, grid, arguments, options, Reading.PLAIN, coverage)
                .with(Races.RULED_OUT)
                .run()
            : new FaultSearch(translation, hsa, grid, options, coverage).run(arguments);
    return new RunStatistics(
        (System.nanoTime() - start) / 1e9,
        result.instructions(),
        Stream.concat(search.warnings().stream(), result.warnings().stream()).toList());
  }

  /** One in which nothing has run yet. */
  public Coverage newCoverage() {
    return new Coverage(translation.sequences());
  }

  /**
   * Runs the kernel on copies of the buffers, and finds out which results are right.
   *
   * @throws KernelFault if the kernel is at fault
   */
  public ReferenceResult observe(Grid grid, List<Argument> arguments, RunOptions options) {
    return observe(grid, arguments, options, newCoverage());
  }

  /** The same, noting what runs in a new {@code coverage}, even if the kernel is at fault. */
  public ReferenceResult observe(
      Grid grid, List<Argument> arguments, RunOptions options, Coverage coverage) {
    requireFit(arguments);
    List<Argument> initial = copy(arguments);
    SourceSearch.Ending search = searchSource(grid, initial, options, coverage);
    Races races = search.clears() ? Races.RULED_OUT : Races.REPORTED;
    var faults = new FaultSearch(translation, hsa, grid, options, newCoverage());
    Dispatch run;
    try {
      run = track(grid, initial, options, Reading.TRACKED, races, coverage);
    } catch (KernelFault fault) {
      throw search.clears() ? fault : faults.causeOf(fault, initial);
    }
    if (races == Races.REPORTED && run.reliesOnAtomics()) {
      faults.traceAtomics(initial);
    }
    return new ReferenceResult(
        run,
        reading -> track(grid, initial, options, reading, races, newCoverage()),
        search.warnings());
  }

  /** Throws the source's first fault, if it has one. */
  private SourceSearch.Ending searchSource(
      Grid grid, List<Argument> initial, RunOptions options, Coverage coverage) {
    try {
      return source == null
          ? SourceSearch.Ending.NO_SOURCE
          : source.run(grid, copy(initial), options, coverage);
    } catch (KernelFault fault) {
      try {
        new Dispatch(translation, hsa, grid, copy(initial), options, Reading.PLAIN, coverage).run();
      } catch (KernelFault again) {
        // That run only shows which of the IR the launch reaches. The source's fault says more.
      }
      throw fault;
    }
  }

  /**
   * The first atomic on a location cannot know that others will follow, so that takes a second run.
   */
  private Dispatch track(
      Grid grid,
      List<Argument> initial,
      RunOptions options,
      Reading reading,
      Races races,
      Coverage coverage) {
    var first = new Dispatch(translation, hsa, grid, copy(initial), options, reading, coverage);
    first.with(races).run();
    if (first.contended().isEmpty()) {
      return first;
    }
    Reading informed = reading.withContended(first.contended());
    var second = new Dispatch(translation, hsa, grid, copy(initial), options, informed, coverage);
    second.with(races).run();
    return second;
  }

  /** Copies the buffers. One that is passed twice stays one. */
  static List<Argument> copy(List<Argument> arguments) {
    Map<Argument.Buffer, Argument.Buffer> copies = new HashMap<>();
    return arguments.stream()
        .map(
            argument ->
                ShaderArgument.withBuffer(
                    argument,
                    buffer ->
                        copies.computeIfAbsent(
                            buffer,
                            _ -> new Argument.Buffer(buffer.bytes().clone(), buffer.use()))))
        .toList();
  }

  private void requireFit(List<Argument> arguments) {
    IrFunction kernel = translation.kernel().function();
    long given =
        arguments.stream()
            .filter(
                argument ->
                    !(argument instanceof ShaderArgument.Attached
                        || argument instanceof ShaderArgument.FloatMode))
            .count();
    if (given != kernel.parameters().size()) {
      throw new InputException(
          kernel.location(),
          kernel + " takes " + kernel.parameters().size() + " arguments, not " + given);
    }
    for (ArgumentBlock.Field field : translation.arguments().fields()) {
      Parameter parameter = field.parameter();
      boolean pointer = parameter.type() instanceof PointerType && !field.byReference();
      if (!pointer
          && !kernel.isShader()
          && !(arguments.get(parameter.index()) instanceof Argument.ByValue)) {
        throw new InputException(
            kernel.location(),
            "argument " + parameter.index() + " of " + kernel + " must be a value, not memory");
      }
    }
  }
}
