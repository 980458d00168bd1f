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
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Compares each stage of the compiler with the reference, in order, up to the first that differs.
 */
public final class Checker {
  private static final String REFERENCE = "ir";
  private static final String MACHINE_CODE = "machine-code";

  private final Launch launch;
  private final BoundLaunch bound;
  private final RunOptions options;
  private final List<Argument> expected;

  private Checker(Launch launch, BoundLaunch bound, RunOptions options) {
    this.launch = launch;
    this.bound = bound;
    this.options = options;
    this.expected = bound.newArguments();
  }

  /** With llc as the compiler there is no DAG to run, so only the machine code is compared. */
  public static Finding check(Build build, Launch launch, RunOptions options) {
    var checker = new Checker(launch, build.bind(launch), options);
    String kernel = checker.bound.kernel();
    try {
      build.withSourceLines(
          () -> build.onReference(kernel).run(checker.bound.grid(), checker.expected, options));
    } catch (KernelFault e) {
      boolean ranOut = e.kind() == KernelFault.Kind.STEP_LIMIT;
      return new Finding(
          ranOut ? Finding.Verdict.INCONCLUSIVE : Finding.Verdict.UNDEFINED,
          REFERENCE,
          String.valueOf(e.getMessage()));
    }
    if (build.usesLlc()) {
      KernelExecutor machine;
      try {
        machine = build.withSourceLines(() -> build.onEmulator(kernel));
      } catch (InputException e) {
        return new Finding(
            Finding.Verdict.COMPILER_FAILED, MACHINE_CODE, String.valueOf(e.getMessage()));
      }
      return checker.compare(MACHINE_CODE, machine);
    }
    for (Map.Entry<String, Supplier<KernelExecutor>> phase : build.onDagPhases(kernel).entrySet()) {
      Finding finding = checker.compare(phase.getKey(), phase.getValue().get());
      if (finding.verdict() != Finding.Verdict.MATCH) {
        return finding;
      }
    }
    return checker.compare(MACHINE_CODE, build.onEmulator(kernel));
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
    for (int i = 0; i < actual.size(); i++) {
      if (actual.get(i) instanceof Argument.Buffer(byte[] got)
          && expected.get(i) instanceof Argument.Buffer(byte[] wanted)) {
        int offset = Arrays.mismatch(wanted, got);
        if (offset >= 0) {
          return new Finding(Finding.Verdict.MISMATCH, stage, describe(i, offset, wanted, got));
        }
      }
    }
    return Finding.MATCH;
  }

  private String describe(int index, int offset, byte[] wanted, byte[] got) {
    ArrayType type = requireNonNull(launch.arguments().get(index)).type();
    ScalarType scalar = type.scalar();
    int start = offset - offset % scalar.size();
    return "argument %d%s: the IR gives %s, this stage %s"
        .formatted(
            index,
            type.subscriptAt(start),
            scalar.describe(scalar.read(wanted, start)),
            scalar.describe(scalar.read(got, start)));
  }
}
