package dev.lowtide.api;

import dev.lowtide.check.Checker;
import dev.lowtide.check.Evidence;
import dev.lowtide.check.Extent;
import dev.lowtide.check.Finding;
import dev.lowtide.check.FunctionCheck;
import dev.lowtide.check.Outcome;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.check.prove.Prover;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Printf;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.run.Build;
import java.time.Duration;
import java.util.function.Consumer;

/** Checks one build, on a launch that is given in full, in part or not at all. */
record Examiner(Build build, Options options, Consumer<String> output) {
  Outcome check(String function) {
    return generate(function, Pins.NONE);
  }

  Outcome check(KernelLaunch launch) {
    Pins pins = launch.pins;
    if (pins == null) {
      return check(launch.launch);
    }
    IrFunction kernel = build.module().function(build.kernelOf(launch.launch)).orElseThrow();
    if (launch.saysAuto || isPartial(pins, kernel)) {
      return generate(kernel.name(), pins);
    }
    Outcome alone = check(launch.launch);
    boolean isSound = alone.finding().stage().isEmpty();
    return pins.hasGlobal() || kernel.isShader() || !isSound ? alone : withGrids(alone, pins);
  }

  Outcome check(Launch launch) {
    Checker checker = checker(build.bind(launch).kernel());
    return new Outcome(checker.check(launch), checker, false);
  }

  Checker checker(String kernel) {
    return configured(new Checker(build, kernel, options.forRun(), Checker.Depth.EVERY_PHASE));
  }

  /** A shader's launch may leave out the parameters that it does not use. */
  private static boolean isPartial(Pins pins, IrFunction kernel) {
    GridSpec grid = pins.grid();
    return (!pins.hasGlobal() && grid != null && grid.local() != null && grid.local().product() > 1)
        || (!kernel.isShader() && pins.arguments().size() < Printf.ownParameters(kernel).size());
  }

  /**
   * All arguments and no grid mean one work-item. Larger grids are tried too, but their faults are
   * not held against the kernel, since the arguments may not be meant for them.
   */
  private Outcome withGrids(Outcome alone, Pins pins) {
    var check = new FunctionCheck(build, alone.checker().kernel().name());
    if (!check.readsIds()) {
      return alone;
    }
    Outcome more = check.run(alone.checker(), options.forSearch(pins));
    Finding.Verdict verdict = more.finding().verdict();
    return verdict == Finding.Verdict.MISMATCH || verdict == Finding.Verdict.MATCH ? more : alone;
  }

  private Outcome generate(String function, Pins pins) {
    var check = new FunctionCheck(build, function);
    return check.run(configured(check.newChecker(options.forRun())), options.forSearch(pins));
  }

  Prover.Proof prove(String function, Pins pins, Duration timeout) {
    var check = new FunctionCheck(build, function);
    Checker sampler = configured(check.newChecker(options.forRun()));
    return new Prover(check, sampler, options.forRun(), options.forSearch(pins)).run(timeout);
  }

  private Checker configured(Checker checker) {
    return checker.tolerating(options.tolerance).printingTo(output);
  }

  CheckReport report(String name, Outcome outcome) {
    Finding finding = outcome.finding();
    Evidence evidence = outcome.checker().evidence();
    Extent extent = outcome.extent();
    return new CheckReport(
        CheckResult.of(
            name, Target.of(build.gpu()), finding, build.atSourceLines(finding.message())),
        evidence.launches(),
        evidence.dropped(),
        evidence.bytes(),
        extent.share(),
        extent.linesNotRun(),
        outcome.checker().idleRules(),
        evidence.notes().stream().map(build::atSourceLines).toList(),
        finding.passName());
  }
}
