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
import java.util.List;
import java.util.function.Function;

/** One launch with the results that the IR allows for it, by which any executor is judged. */
final class Trial {
  private final Launch launch;
  private final BoundLaunch bound;
  private final RunOptions options;
  private final ReferenceResult expected;
  private final boolean mustEnd;

  /**
   * @param mustEnd whether the step limit is so far beyond the IR's need that only wrong code
   *     reaches it
   */
  Trial(
      Launch launch,
      BoundLaunch bound,
      RunOptions options,
      ReferenceResult expected,
      boolean mustEnd) {
    this.launch = launch;
    this.bound = bound;
    this.options = options;
    this.expected = expected;
    this.mustEnd = mustEnd;
  }

  Finding judge(String stage, KernelExecutor executor) {
    List<Argument> actual = bound.newArguments();
    try {
      executor.run(bound.grid(), actual, options);
    } catch (KernelFault e) {
      // Compiled code may take more steps than the IR did.
      return e.kind() == KernelFault.Kind.STEP_LIMIT && !mustEnd
          ? Finding.of(Finding.Verdict.INCONCLUSIVE, stage, e)
          : Finding.of(Finding.Verdict.MISMATCH, stage, e).withLaunch(launch);
    }
    return switch (expected.compare(actual)) {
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
    try {
      executor.run(bound.grid(), bound.newArguments(), new RunOptions(1, options.maxSteps(), true));
    } catch (KernelFault e) {
      // What was reported before the fault is all that there is to see.
    }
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
