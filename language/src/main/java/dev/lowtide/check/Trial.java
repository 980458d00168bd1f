package dev.lowtide.check;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.reference.Comparison;
import dev.lowtide.reference.ReferenceResult;
import dev.lowtide.run.BoundLaunch;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** One launch with the results that the IR allows for it, by which any executor is judged. */
final class Trial {
  private final Launch launch;
  private final BoundLaunch bound;
  private final RunOptions options;
  private final ReferenceResult expected;
  private final StepBound steps;
  private final OptionalLong tolerance;
  private final boolean mustEnd;
  private final Set<String> warnings = new LinkedHashSet<>();

  /**
   * @param tolerance how many ulps a float may be off where the IR gives no bound
   * @param mustEnd whether the step limit is so far beyond the IR's need that only wrong code
   *     reaches it
   */
  Trial(
      Launch launch,
      BoundLaunch bound,
      RunOptions options,
      ReferenceResult expected,
      StepBound steps,
      OptionalLong tolerance,
      boolean mustEnd) {
    this.launch = launch;
    this.bound = bound;
    this.options = options;
    this.expected = expected;
    this.steps = steps;
    this.tolerance = tolerance;
    this.mustEnd = mustEnd;
  }

  /** What the executors have let through so far, such as the hazards in another compiler's code. */
  List<String> warnings() {
    return List.copyOf(warnings);
  }

  Finding judge(String stage, KernelExecutor executor) {
    List<Argument> actual = bound.newArguments();
    long enough = steps.of(expected, bound.grid(), stage.equals(Finding.MACHINE_CODE));
    try {
      warnings.addAll(executor.run(bound.grid(), actual, limitedTo(enough)).warnings());
    } catch (KernelFault e) {
      if (e.kind() != KernelFault.Kind.STEP_LIMIT) {
        return judgeFault(stage, e);
      }
      if (!mustEnd && (enough > options.maxSteps() || expected.mayTakeAnotherCourse())) {
        return enough < options.maxSteps()
            ? judgeWithAllSteps(stage, executor)
            : Finding.of(Finding.Verdict.INCONCLUSIVE, stage, e);
      }
      return judgeFault(stage, e)
          .withLine("in the IR, every work-item ends within " + expected.longestItem() + " steps");
    }
    return compare(stage, actual);
  }

  /** For a kernel that may rightly take longer than it did on the reference, as at a lock. */
  private Finding judgeWithAllSteps(String stage, KernelExecutor executor) {
    List<Argument> actual = bound.newArguments();
    try {
      executor.run(bound.grid(), actual, options);
    } catch (KernelFault e) {
      return e.kind() == KernelFault.Kind.STEP_LIMIT
          ? Finding.of(Finding.Verdict.INCONCLUSIVE, stage, e)
          : judgeFault(stage, e);
    }
    return compare(stage, actual);
  }

  private RunOptions limitedTo(long enough) {
    return new RunOptions(
        options.threads(), Math.min(enough, options.maxSteps()), options.lenient());
  }

  /** The compiler is not to blame if the IR, too, can fault when its floats err otherwise. */
  private Finding judgeFault(String stage, KernelFault fault) {
    Optional<KernelFault> own =
        fault.kind() == KernelFault.Kind.ILLEGAL_CODE ? Optional.empty() : expected.otherFault();
    return own.map(
            other ->
                Finding.of(Finding.Verdict.INCONCLUSIVE, stage, fault)
                    .withMessage(
                        fault.message(),
                        "\nbut with errors that the IR allows its floats, so does the IR: ",
                        other.message()))
        .orElseGet(() -> Finding.of(Finding.Verdict.MISMATCH, stage, fault).withLaunch(launch));
  }

  private Finding compare(String stage, List<Argument> actual) {
    return switch (expected.compare(actual, this::scalarAt, tolerance)) {
      case Comparison.Match _ -> Finding.MATCH;
      case Comparison.Inconclusive(Message reason) ->
          new Finding(Finding.Verdict.INCONCLUSIVE, stage, reason);
      case Comparison.Mismatch mismatch ->
          new Finding(Finding.Verdict.MISMATCH, stage, describe(mismatch, actual))
              .withLaunch(launch);
    };
  }

  /** Runs the work-items one after another, for what a probe reports of them. */
  void replay(KernelExecutor executor) {
    long limit = Math.min(options.maxSteps(), steps.of(expected, bound.grid(), false));
    try {
      executor.run(bound.grid(), bound.newArguments(), new RunOptions(1, limit, true));
    } catch (KernelFault e) {
      // What was reported before the fault is all that there is to see.
    }
  }

  private ScalarType scalarAt(int position) {
    return bound.typeAt(position).scalar();
  }

  /** An exact value is shown in the type that the launch gives its buffer. */
  private String describe(Comparison.Mismatch mismatch, List<Argument> actual) {
    int index = mismatch.argument();
    dev.lowtide.launch.ArrayType type = bound.typeAt(index);
    ScalarType scalar = type.scalar();
    int start = mismatch.offset() - mismatch.offset() % scalar.size();
    Function<List<Argument>, String> element =
        arguments ->
            scalar.describe(
                scalar.read(
                    requireNonNull(ShaderArgument.bufferOf(arguments.get(index))).bytes(), start));
    boolean exact = expected.certainty(index, mismatch.offset()) == ReferenceResult.Certainty.EXACT;
    return "%s%s: the IR gives %s, this stage %s"
        .formatted(
            bound.isForPrinting(index)
                ? "printf's buffer"
                : ShaderPort.describe(bound.keyAt(index)),
            type.subscriptAt(start),
            exact ? element.apply(expected.arguments()) : mismatch.expected(),
            exact ? element.apply(actual) : mismatch.actual());
  }
}
