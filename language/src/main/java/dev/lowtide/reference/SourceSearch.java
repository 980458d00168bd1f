package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks for a kernel's faults in its {@link SourceProgram}, which is made when first needed. */
final class SourceSearch {
  /** Unoptimized IR takes more steps for the same work. */
  private static final int MORE_STEPS = 4;

  /**
   * How a search that found no fault has ended.
   *
   * @param clears whether there is a source, and it ran to its end
   * @param warnings why a source did not, if so
   */
  record Ending(boolean clears, List<String> warnings) {
    static final Ending NO_SOURCE = new Ending(false, List.of());

    static Ending givenUp(String cause) {
      return new Ending(
          false,
          List.of(
              "faults were looked for only in the optimized IR; without optimization, " + cause));
    }

    static Ending unsupported(InputException refusal) {
      return givenUp("this cannot run: " + refusal.reason());
    }
  }

  private final IrFunction optimized;
  private final Gpu gpu;
  private @Nullable Supplier<Optional<SourceProgram>> unread;
  private @Nullable TranslatedKernel translation;
  private Ending untranslated = Ending.NO_SOURCE;

  SourceSearch(IrFunction optimized, Gpu gpu, Supplier<Optional<SourceProgram>> source) {
    this.optimized = optimized;
    this.gpu = gpu;
    this.unread = source;
  }

  /** Throws the first fault, and then leaves the buffers as they were at that fault. */
  Ending run(Grid grid, List<Argument> arguments, RunOptions options, Coverage coverage) {
    TranslatedKernel kernel = options.lenient() ? null : translation();
    if (kernel == null) {
      return options.lenient() ? Ending.NO_SOURCE : untranslated;
    }
    long steps = stepLimit(options);
    List<Argument> copies = ReferenceInterpreter.copy(arguments);
    try {
      new FaultSearch(
              kernel,
              false,
              grid,
              new RunOptions(options.threads(), steps, false),
              coverage.ofSource(kernel.sequences()))
          .run(copies);
      return new Ending(true, List.of());
    } catch (InputException e) {
      return Ending.unsupported(e); // Such as a recursion that the optimizer has made a loop.
    } catch (KernelFault fault) {
      if (fault.kind() == KernelFault.Kind.STEP_LIMIT) {
        return Ending.givenUp("the kernel takes too many steps");
      }
      if (fault.kind() == KernelFault.Kind.DATA_RACE && options.threads() > 1) {
        // Which of two groups meets their race first depends on timing, and the report should not.
        run(grid, arguments, new RunOptions(1, options.maxSteps(), false), coverage);
      }
      copyBack(copies, arguments);
      throw fault;
    }
  }

  static long stepLimit(RunOptions options) {
    return Math.min(options.maxSteps(), Long.MAX_VALUE / MORE_STEPS) * MORE_STEPS;
  }

  private static void copyBack(List<Argument> copies, List<Argument> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Argument.Buffer(byte[] bytes, _)
          && copies.get(i) instanceof Argument.Buffer(byte[] left, _)) {
        System.arraycopy(left, 0, bytes, 0, bytes.length);
      }
    }
  }

  /** Null if there is no source, or it has something unsupported that the optimizer removes. */
  private synchronized @Nullable TranslatedKernel translation() {
    if (unread != null) {
      try {
        translation = unread.get().map(this::translate).orElse(null);
      } catch (InputException e) {
        untranslated = Ending.unsupported(e);
      }
      unread = null;
    }
    return translation;
  }

  private TranslatedKernel translate(SourceProgram program) {
    return new TranslatedKernel(program.counterpart(optimized).orElse(optimized), gpu, program);
  }
}
