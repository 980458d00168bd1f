package dev.lowtide.check;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.check.inputs.EdgeValues;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.reference.Coverage;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.reference.ReferenceResult;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import dev.lowtide.run.Hardware;
import dev.lowtide.run.LoadedKernel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
  private final StepBound steps;
  private final Evidence evidence;
  private final Depth depth;
  private final ReferenceInterpreter reference;
  private final Set<String> fired = new HashSet<>();
  private Consumer<String> output = _ -> {};
  private boolean hasPrinted;
  private boolean hasWarned;
  private @Nullable Compiled compiled;
  private OptionalLong tolerance = OptionalLong.empty();

  public Checker(Build build, String kernel, RunOptions options, Depth depth) {
    this.build = build;
    this.kernel = kernel;
    this.options = options;
    this.depth = depth;
    this.reference = build.onReference(kernel);
    this.steps = new StepBound(build.module().function(kernel).orElseThrow());
    this.evidence = new Evidence(reference.newCoverage(), reference.newCoverage());
  }

  /** Lets a float be off by so many ulps where the IR gives no bound, and no further. */
  public Checker tolerating(OptionalLong ulps) {
    tolerance = ulps;
    return this;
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

  public Build build() {
    return build;
  }

  public IrFunction kernel() {
    return build.module().function(kernel).orElseThrow();
  }

  /** What has been compared so far. */
  public Evidence evidence() {
    return evidence;
  }

  /** The user's rules that compiling has not applied; none if nothing was compiled. */
  public List<String> idleRules() {
    return compiled == null
        ? List.of()
        : build.userRules().stream().filter(name -> !fired.contains(name)).toList();
  }

  /** The constants that the last DAG compares with. Floats are {@link Double}s. */
  List<Number> comparedConstants() {
    Graph last = compiled == null ? null : compiled.last();
    return last == null
        ? List.of()
        : last.blocks().stream()
            .flatMap(block -> block.nodes().stream())
            .filter(node -> node.attributes() instanceof Condition)
            .flatMap(node -> node.operands().stream())
            .filter(Value::isConstant)
            .map(Checker::number)
            .toList();
  }

  private static Number number(Value constant) {
    if (constant.type().isFloat()) {
      return EdgeValues.decode(constant.unsigned().longValue(), constant.bits());
    }
    return constant.signed();
  }

  /** Checks the one launch that a verdict is to rest on. */
  public Finding check(Launch launch) {
    boolean isFull = depth == Depth.EVERY_PHASE;
    Attempt attempt =
        attempt(launch, Math.ceilDiv(options.maxSteps(), isFull ? 1 : ENDLESS), _ -> true);
    evidence.add(attempt);
    return isFull ? evidence.verdictOn(attempt) : attempt.finding();
  }

  /**
   * Runs a launch on the reference, and then in its compiled forms.
   *
   * @param isWanted whether, for what the reference ran, the compiled forms are worth running. If
   *     not, the finding means nothing.
   */
  Attempt attempt(Launch launch, long referenceSteps, Predicate<Coverage> isWanted) {
    BoundLaunch bound = build.bind(launch);
    Coverage coverage = reference.newCoverage();
    ReferenceResult expected;
    try {
      expected = observe(bound, Math.min(referenceSteps, options.maxSteps()), coverage);
    } catch (KernelFault e) {
      Finding.Verdict verdict =
          e.kind() == KernelFault.Kind.STEP_LIMIT || e.kind() == KernelFault.Kind.UNSUPPORTED
              ? Finding.Verdict.INCONCLUSIVE
              : Finding.Verdict.UNDEFINED;
      return new Attempt(
          launch,
          bound.grid(),
          Finding.of(verdict, Finding.REFERENCE, e).withLaunch(launch),
          e,
          coverage,
          0);
    }
    expected.warnings().forEach(evidence::note);
    boolean mustEnd = depth != Depth.EVERY_PHASE;
    Finding finding =
        isWanted.test(coverage)
            ? judge(launch, new Trial(launch, bound, options, expected, steps, tolerance, mustEnd))
            : Finding.undecided("not compared");
    return new Attempt(launch, bound.grid(), finding, null, coverage, expected.definedBytes());
  }

  private Finding judge(Launch launch, Trial trial) {
    if (compiled == null) {
      var log = new RewriteLog(Integer.MAX_VALUE, (_, rule, _, _) -> fired.add(rule.name()));
      try {
        compiled =
            build.isForeign() ? new Compiled(List.of(), null, build.load(kernel)) : compile(log);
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

  private ReferenceResult observe(BoundLaunch bound, long maxSteps, Coverage coverage) {
    var limited = new RunOptions(options.threads(), maxSteps, options.lenient());
    ReferenceResult result =
        reference.observe(bound.grid(), bound.newArguments(), limited, coverage);
    if (bound.makeRoomToPrint(result.arguments())) {
      result = reference.observe(bound.grid(), bound.newArguments(), limited, coverage);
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
    if (!hasWarned && !trial.warnings().isEmpty()) {
      hasWarned = true;
      trial.warnings().forEach(warning -> evidence.note("warning: " + warning));
    }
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
    if (!machine.isMismatch()) {
      return worst.or(machine);
    }
    Finding shown = withLatitude(machine, trial, code.machine());
    return build.usesLlc() && depth != Depth.VERDICT_ONLY
        ? PassBlame.find(build, kernel, trial).map(shown::blaming).orElse(shown)
        : shown;
  }

  static Finding judgeMachine(Trial trial, LoadedKernel machine) {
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
