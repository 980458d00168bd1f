package dev.lowtide.check.prove;

import dev.lowtide.base.InputException;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.FunctionCheck;
import dev.lowtide.check.LaunchText;
import dev.lowtide.check.Outcome;
import dev.lowtide.check.Search;
import dev.lowtide.check.inputs.LaunchGenerator;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.check.prove.StepProof.Result;
import dev.lowtide.check.prove.model.Deadline;
import dev.lowtide.dag.DagNode;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Proves the rewrites and the machine code of one function, and checks it on generated launches for
 * all that this leaves open. Only the proof of the machine code makes a function proved.
 */
public final class Prover {
  /**
   * A finished proof.
   *
   * @param steps how many rewrites the function takes
   */
  public record Proof(Outcome outcome, int steps, int provedSteps) {}

  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

  private static final String ASSUMED =
      "assuming a launch that is defined and has no race or trap, buffers that do not overlap, pointer arguments at the start of a buffer that is aligned to 256 bytes and under 2 GiB, and instructions that work as on the emulator";
  private static final int REPLAYS = 8;
  private static final long REPLAY_STEPS = 10_000_000;

  private final FunctionCheck function;
  private final Checker sampler;
  private final Checker replayer;
  private final Search search;
  private List<Step> steps = List.of();
  private @Nullable Finding refutation;

  /**
   * @param sampler the function's checker for generated launches
   */
  public Prover(FunctionCheck function, Checker sampler, RunOptions options, Search search) {
    this.function = function;
    this.sampler = sampler;
    this.search = search;
    replayer =
        function.newChecker(
            new RunOptions(
                options.threads(), Math.min(options.maxSteps(), REPLAY_STEPS), options.lenient()));
  }

  /** Gives the proofs so much time in all, of which the steps may take half. */
  public Proof run(Duration timeout) {
    Deadline deadline;
    // The solver's start is not counted, and its absence is an error whether or not it is needed.
    try (var solver = new Solver(sampler.kernel().location())) {
      deadline = Deadline.after(timeout);
      if (!sampler.build().isForeign()) {
        steps =
            new StepProver(sampler.build(), sampler.kernel().name(), solver, this::replay)
                .run(timeout.dividedBy(2));
      }
    }
    MachineProof.Result machine =
        refutation != null
            ? new MachineProof.Result.Refuted(refutation)
            : new MachineProof(replayer, search.pins())
                .run(Collections.max(List.of(deadline.left(), timeout.dividedBy(2))));
    return new Proof(outcome(machine), steps.size(), steps.size() - gaps().size());
  }

  private Outcome outcome(MachineProof.Result machine) {
    if (machine instanceof MachineProof.Result.Refuted(Finding finding)) {
      return function.outcome(finding, replayer);
    }
    Outcome outcome = function.run(sampler, search);
    Finding sampled = outcome.finding();
    if (machine instanceof MachineProof.Result.Proved
        && sampled.isMismatch()
        && sampled.stage().equals(Finding.MACHINE_CODE)) {
      return function.outcome(sampled.withLine("the proof does not cover this launch"), sampler);
    }
    if (sampled.isMismatch() || sampled.verdict() == Finding.Verdict.COMPILER_FAILED) {
      return outcome;
    }
    var text = new StringJoiner("\n");
    // What is never defined is refined by any code, and to call that proved would mislead.
    boolean isProved =
        machine instanceof MachineProof.Result.Proved && sampler.evidence().hasDefinedLaunch();
    text.add(
        machine instanceof MachineProof.Result.Open(String cause)
            ? "the machine code is not proved, since " + cause
            : isProved
                ? "the machine code refines the IR" + scope() + ", " + ASSUMED
                : "the machine code refines the IR in every launch that is defined, but none was found");
    describeSteps(text);
    if (sampled.verdict() != Finding.Verdict.MATCH) {
      text.add("generated launches are " + sampled.verdict().id() + ": " + sampled.detail());
    }
    return function.outcome(
        new Finding(
            isProved ? Finding.Verdict.PROVED : Finding.Verdict.INCONCLUSIVE, "", text.toString()),
        sampler);
  }

  private String scope() {
    return search.pins().equals(Pins.NONE)
        ? " for all inputs"
        : search.pins().hasGlobal()
            ? " on this one grid, with its one size of a group, for all else that the flags leave open"
            : " for all that the flags leave open";
  }

  private List<Step> gaps() {
    return steps.stream().filter(step -> step.gap() != null).toList();
  }

  /** Only a launch that is defined on the reference and goes wrong when compiled refutes a step. */
  private boolean replay(Result.Counterexample example, DagNode node, String step) {
    var patterns =
        new LaunchGenerator(sampler.kernel(), sampler.build().gpu(), search.seed(), search.pins());
    List<Integer> offsets = node.graph().layout().argumentOffsets();
    int tries = node.graph().blocks().stream().anyMatch(Cone::startsLoop) ? 2 * REPLAYS : REPLAYS;
    for (int tried = 0; tried < tries && refutation == null; tried++) {
      Launch launch =
          new Witness(example, offsets, patterns.next(), tried >= REPLAYS).launch(tried % 2 == 1);
      try {
        Finding finding = replayer.check(launch);
        if (finding.isMismatch()) {
          refutation =
              finding
                  .withLine("launch: " + LaunchText.of(launch))
                  .withLine("the launch replays a counterexample to " + step);
        }
      } catch (InputException e) {
        // The kernel does not take this grid, and may take the next.
      }
    }
    return refutation != null;
  }

  private void describeSteps(StringJoiner text) {
    if (!sampler.build().isForeign()) {
      text.add("proved %s of %s steps".formatted(steps.size() - gaps().size(), steps.size()));
    }
    Map<String, List<Step>> byCause = new TreeMap<>();
    gaps().forEach(step -> byCause.computeIfAbsent(step.gap(), _ -> new ArrayList<>()).add(step));
    byCause.forEach(
        (cause, some) ->
            text.add(
                "%s not proved, since %s: %s"
                    .formatted(
                        some.size(),
                        cause,
                        String.join(
                            ", ", some.stream().map(Step::rule).distinct().sorted().toList()))));
  }
}
