package dev.lowtide.check.reduce;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Reach;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.Build;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program with one launch of it. */
public record Specimen(Build build, Launch launch) {
  /** Operations that nearly every kernel has, and that say nothing of a fault. */
  private static final Set<String> PLUMBING = Set.of("getelementptr", "load", "store", "ret");

  public IrFunction kernel() {
    return build.module().function(build.bind(launch).kernel()).orElseThrow();
  }

  /** Checks the launch. A compiler that refuses the kernel, or crashes, is a finding too. */
  public Finding check(RunOptions options, Checker.Depth depth, Set<String> firedRules) {
    return check(new Checker(build, kernel().name(), options, depth), firedRules);
  }

  Finding check(Checker checker, Set<String> firedRules) {
    try {
      return checker.check(launch);
    } catch (InputException e) {
      return Finding.compilerFailed("", "", e);
    } catch (RuntimeException | AssertionError e) {
      String trace =
          Stream.of(e.getStackTrace())
              .limit(4)
              .map(frame -> "\n  at " + frame)
              .collect(Collectors.joining());
      Message message = Message.of("internal error: ", describe(e), trace);
      return new Finding(Finding.Verdict.COMPILER_FAILED, "", "", message, e, null, null, null);
    } finally {
      firedRules.addAll(checker.firedRules());
    }
  }

  /**
   * What failures of one kind have in common: the rule, or a reason without its names and numbers.
   * It is empty for a wrong value that no rule is blamed for.
   */
  public static String cause(Finding finding) {
    if (!finding.rule().isEmpty() || finding.error() == null) {
      return finding.rule();
    }
    String reason =
        switch (finding.error()) {
          case KernelFault fault -> fault.reason().toString();
          case InputException refusal -> refusal.reason();
          default -> describe(finding.error());
        };
    return reason
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst("Cannot select: \\w+: \\S+ = ([A-Za-z_:]+).*", "Cannot select $1")
        .replaceAll("`[^`]*`|(: t\\d|0x).*|-?\\d+", "")
        .strip();
  }

  private static String describe(Throwable crash) {
    return Objects.requireNonNullElse(crash.getMessage(), crash.getClass().getName());
  }

  /** The names of the kernel's operations, by which reduced kernels are told apart. */
  public String operations() {
    return Reach.instructions(kernel())
        .map(
            instruction ->
                instruction.operation() instanceof Operation.Call call
                    ? call.intrinsic().replace("llvm.", "")
                    : instruction.toString().replaceFirst("^(\\S+ = )?(\\w+)(?s:.*)", "$2"))
        .filter(name -> !PLUMBING.contains(name))
        .distinct()
        .sorted()
        .collect(Collectors.joining("-"));
  }
}
