package dev.lowtide.check;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.reference.Comparison;
import dev.lowtide.reference.ReferenceResult;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Compares each stage of the compiler with the reference, in order, up to the first that is wrong.
 */
public final class Checker {
  private static final String REFERENCE = "ir";
  private static final String MACHINE_CODE = "machine-code";

  private final Launch launch;
  private final BoundLaunch bound;
  private final RunOptions options;
  private final ReferenceResult expected;

  private Checker(Launch launch, BoundLaunch bound, RunOptions options, ReferenceResult expected) {
    this.launch = launch;
    this.bound = bound;
    this.options = options;
    this.expected = expected;
  }

  /** With llc as the compiler there is no DAG to run, so only the machine code is compared. */
  public static Finding check(Build build, Launch launch, RunOptions options) {
    BoundLaunch bound = build.bind(launch);
    String kernel = bound.kernel();
    Checker checker;
    try {
      ReferenceResult expected =
          build.withSourceLines(
              () -> build.onReference(kernel).observe(bound.grid(), bound.newArguments(), options));
      checker = new Checker(launch, bound, options, expected);
    } catch (KernelFault e) {
      boolean ranOut = e.kind() == KernelFault.Kind.STEP_LIMIT;
      return new Finding(
          ranOut ? Finding.Verdict.INCONCLUSIVE : Finding.Verdict.UNDEFINED,
          REFERENCE,
          String.valueOf(e.getMessage()));
    }
    Finding finding = checker.compareStages(build, kernel);
    return finding.verdict() == Finding.Verdict.INCONCLUSIVE
        ? new Finding(finding.verdict(), finding.stage(), build.atSourceLines(finding.detail()))
        : finding;
  }

  /** A stage that cannot be judged does not hide a later one that is surely wrong. */
  private Finding compareStages(Build build, String kernel) {
    if (build.usesLlc()) {
      KernelExecutor machine;
      try {
        machine = build.withSourceLines(() -> build.onEmulator(kernel));
      } catch (InputException e) {
        return new Finding(
            Finding.Verdict.COMPILER_FAILED, MACHINE_CODE, String.valueOf(e.getMessage()));
      }
      return compare(MACHINE_CODE, machine);
    }
    Map<String, Supplier<KernelExecutor>> stages = new LinkedHashMap<>(build.onDagPhases(kernel));
    stages.put(MACHINE_CODE, () -> build.onEmulator(kernel));
    Finding first = Finding.MATCH;
    for (Map.Entry<String, Supplier<KernelExecutor>> stage : stages.entrySet()) {
      Finding finding = compare(stage.getKey(), stage.getValue().get());
      if (finding.verdict() == Finding.Verdict.MISMATCH) {
        return finding;
      }
      first = first.equals(Finding.MATCH) ? finding : first;
    }
    return first;
  }

  private Finding compare(String stage, KernelExecutor executor) {
    List<Argument> actual = bound.newArguments();
    try {
      executor.run(bound.grid(), actual, options);
    } catch (KernelFault e) {
      // Compiled code may take more steps than the IR did.
      boolean ranOut = e.kind() == KernelFault.Kind.STEP_LIMIT;
      return new Finding(
          ranOut ? Finding.Verdict.INCONCLUSIVE : Finding.Verdict.MISMATCH,
          stage,
          String.valueOf(e.getMessage()));
    }
    return switch (expected.compare(actual)) {
      case Comparison.Match _ -> Finding.MATCH;
      case Comparison.Inconclusive(String reason) ->
          new Finding(Finding.Verdict.INCONCLUSIVE, stage, reason);
      case Comparison.Mismatch mismatch ->
          new Finding(Finding.Verdict.MISMATCH, stage, describe(mismatch, actual));
    };
  }

  /** An exact value is shown in the type that the launch gives its buffer. */
  private String describe(Comparison.Mismatch mismatch, List<Argument> actual) {
    int index = mismatch.argument();
    ArrayType type = requireNonNull(launch.arguments().get(index)).type();
    ScalarType scalar = type.scalar();
    int start = mismatch.offset() - mismatch.offset() % scalar.size();
    Function<List<Argument>, String> element =
        arguments ->
            scalar.describe(scalar.read(((Argument.Buffer) arguments.get(index)).bytes(), start));
    boolean exact = expected.certainty(index, mismatch.offset()) == ReferenceResult.Certainty.EXACT;
    return "argument %d%s: the IR gives %s, this stage %s"
        .formatted(
            index,
            type.subscriptAt(start),
            exact ? element.apply(expected.arguments()) : mismatch.expected(),
            exact ? element.apply(actual) : mismatch.actual());
  }
}
