package dev.lowtide.check;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.reference.ReferenceResult;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import dev.lowtide.run.Hardware;
import dev.lowtide.run.LoadedKernel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a kernel's compiled forms with the reference. It compiles once, for any number of
 * launches.
 */
public final class Checker {
  /** How much work a check does. */
  public enum Depth {
    /** Runs the DAG after each phase, and blames a rewrite. */
    EVERY_PHASE,
    /** Runs the last DAG, blames a rewrite, and takes code that does not end for wrong. */
    LAST_PHASE,
    /** The same, without blame. */
    VERDICT_ONLY
  }

  /** Code that takes this many times the IR's steps is in a loop that the IR does not have. */
  private static final int ENDLESS = 200;

  /** How many kinds of junk the DAG gets before it is cleared of a fault in the machine code. */
  private static final int SEEDS = 16;

  /** The DAG after so many rewrites. */
  private record Stage(String name, int steps, long seed, DagExecutor executor) {}

  private record Compiled(List<Stage> stages, @Nullable Graph last, LoadedKernel machine) {}

  private final Build build;
  private final String kernel;
  private final RunOptions options;
  private final RunOptions referenceOptions;
  private final Depth depth;
  private final ReferenceInterpreter reference;
  private final Set<String> fired = new HashSet<>();
  private Consumer<String> output = _ -> {};
  private boolean hasPrinted;
  private @Nullable Compiled compiled;
  private KernelFault.@Nullable Kind lastFault;

  public Checker(Build build, String kernel, RunOptions options, Depth depth) {
    this(
        build,
        kernel,
        options,
        Math.ceilDiv(options.maxSteps(), depth == Depth.EVERY_PHASE ? 1 : ENDLESS),
        depth);
  }

  Checker(Build build, String kernel, RunOptions options, long referenceSteps, Depth depth) {
    this.referenceOptions = new RunOptions(options.threads(), referenceSteps, options.lenient());
    this.build = build;
    this.kernel = kernel;
    this.options = options;
    this.depth = depth;
    this.reference = build.onReference(kernel);
  }

  /** Has {@code listener} get what the kernel prints on the reference, the first time it does. */
  public Checker printingTo(Consumer<String> listener) {
    output = listener;
    return this;
  }

  /** The names of the rules that compiling has applied. */
  public Set<String> firedRules() {
    return fired;
  }

  /** Why the reference refused the last launch, if it did. */
  KernelFault.@Nullable Kind lastFault() {
    return lastFault;
  }

  public Finding check(Launch launch) {
    BoundLaunch bound = build.bind(launch);
    boolean mustEnd = depth != Depth.EVERY_PHASE;
    Trial trial;
    lastFault = null;
    try {
      trial = new Trial(launch, bound, options, observe(bound), mustEnd);
    } catch (KernelFault e) {
      lastFault = e.kind();
      return Finding.of(
          lastFault == KernelFault.Kind.STEP_LIMIT
              ? Finding.Verdict.INCONCLUSIVE
              : Finding.Verdict.UNDEFINED,
          Finding.REFERENCE,
          e);
    }
    if (compiled == null) {
      var log = new RewriteLog(Integer.MAX_VALUE, (_, rule, _, _) -> fired.add(rule.name()));
      try {
        compiled =
            build.usesLlc() ? new Compiled(List.of(), null, build.load(kernel)) : compile(log);
      } catch (InputException e) {
        if (!build.usesLlc() && log.culprit().isEmpty()) {
          throw e;
        }
        String stage = build.usesLlc() ? Finding.MACHINE_CODE : log.phase();
        return Finding.compilerFailed(stage, log.culprit(), e).withLaunch(launch);
      }
    }
    return compare(trial, compiled);
  }

  private ReferenceResult observe(BoundLaunch bound) {
    ReferenceResult result =
        reference.observe(bound.grid(), bound.newArguments(), referenceOptions);
    if (bound.makeRoomToPrint(result.arguments())) {
      result = reference.observe(bound.grid(), bound.newArguments(), referenceOptions);
    }
    String text = hasPrinted ? "" : bound.printed(result.arguments());
    if (!text.isEmpty()) {
      hasPrinted = true;
      output.accept(text);
    }
    return result;
  }

  private Compiled compile(RewriteLog log) {
    List<Stage> stages = new ArrayList<>();
    Graph last =
        build.lower(
            kernel,
            log,
            graph -> {
              if (depth == Depth.EVERY_PHASE
                  && (stages.isEmpty() || stages.getLast().steps() < log.steps())) {
                stages.add(new Stage(log.phase(), log.steps(), 2, new DagExecutor(graph, 2)));
              }
            });
    stages.add(new Stage(log.phase(), log.steps(), 1, new DagExecutor(last, 1)));
    return new Compiled(stages, last, build.load(kernel, last));
  }

  /** A stage that cannot be judged does not hide a later one that is surely wrong. */
  private Finding compare(Trial trial, Compiled code) {
    Finding machine = judgeMachine(trial, code.machine());
    List<Stage> stages = new ArrayList<>(code.stages());
    for (int seed = 3; seed <= SEEDS && machine.isMismatch() && code.last() != null; seed++) {
      Stage last = stages.getLast();
      stages.add(new Stage(last.name(), last.steps(), seed, new DagExecutor(code.last(), seed)));
    }
    Finding worst = Finding.MATCH;
    for (Stage stage : stages) {
      worst = worst.or(trial.judge(stage.name(), stage.executor()));
      if (worst.isMismatch()) {
        Finding blamed =
            depth == Depth.VERDICT_ONLY
                ? worst
                : new Blame(build, kernel, trial, stage.seed()).find(stage.steps(), worst);
        return machine.isMismatch()
            ? withLatitude(blamed, trial, code.machine())
            : blamed.withLine("the machine code is right on this launch, by luck");
      }
    }
    return machine.isMismatch() ? withLatitude(machine, trial, code.machine()) : worst.or(machine);
  }

  private static Finding judgeMachine(Trial trial, LoadedKernel machine) {
    Finding worst = Finding.MATCH;
    for (Hardware hardware :
        List.of(
            Hardware.PLAIN, Hardware.JUNK_AND_LOW_ESTIMATES, Hardware.JUNK_AND_HIGH_ESTIMATES)) {
      worst =
          worst.isMismatch()
              ? worst
              : worst.or(trial.judge(Finding.MACHINE_CODE, machine.on(hardware)));
    }
    return worst;
  }

  /** Says which liberty the hardware must take for the machine code to go wrong, if any. */
  private static Finding withLatitude(Finding finding, Trial trial, LoadedKernel machine) {
    Hardware first =
        Stream.of(Hardware.values())
            .filter(
                hardware -> trial.judge(Finding.MACHINE_CODE, machine.on(hardware)).isMismatch())
            .findFirst()
            .orElse(Hardware.PLAIN);
    String needs = "needs hardware latitude: ";
    return switch (first) {
      case PLAIN -> finding;
      case JUNK, OTHER_JUNK -> finding.withLine(needs + "junk in unset registers, LDS or scratch");
      case JUNK_AND_LOW_ESTIMATES ->
          finding.withLine(
              needs + "an approximate instruction at the end of its error toward zero");
      case JUNK_AND_HIGH_ESTIMATES ->
          finding.withLine(
              needs + "an approximate instruction at the end of its error away from zero");
    };
  }
}
