package dev.lowtide.check.prove;

import dev.lowtide.base.InputException;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.FunctionCheck;
import dev.lowtide.check.LaunchText;
import dev.lowtide.check.Outcome;
import dev.lowtide.check.Search;
import dev.lowtide.check.inputs.LaunchGenerator;
import dev.lowtide.check.prove.StepProof.Result;
import dev.lowtide.dag.DagNode;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Proves the rewrites of one function, and checks it on generated launches for all that this leaves
 * open. The machine code is never proved, so the best verdict is inconclusive.
 */
public final class Prover {
  /**
   * A finished proof.
   *
   * @param steps how many rewrites the function takes
   */
  public record Proof(Outcome outcome, int steps, int provedSteps) {}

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

  /** Gives the solver so much time in all. */
  public Proof run(Duration timeout) {
    if (!sampler.build().isForeign()) {
      try (var solver = new Solver(sampler.kernel().location())) {
        steps =
            new StepProver(sampler.build(), sampler.kernel().name(), solver, this::replay)
                .run(timeout);
      }
    }
    Outcome outcome =
        refutation != null ? function.outcome(refutation, replayer) : function.run(sampler, search);
    Finding finding = outcome.finding();
    boolean isDecided =
        finding.isMismatch() || finding.verdict() == Finding.Verdict.COMPILER_FAILED;
    return new Proof(
        isDecided ? outcome : function.outcome(undecided(finding), sampler),
        steps.size(),
        steps.size() - gaps().size());
  }

  private List<Step> gaps() {
    return steps.stream().filter(step -> step.gap() != null).toList();
  }

  /** Only a launch that is defined on the reference and goes wrong when compiled refutes a step. */
  private boolean replay(Result.Counterexample example, DagNode node, String step) {
    var patterns =
        new LaunchGenerator(sampler.kernel(), sampler.build().gpu(), search.seed(), search.pins());
    List<Integer> offsets = node.graph().layout().argumentOffsets();
    for (int tried = 0; tried < REPLAYS && refutation == null; tried++) {
      Launch launch = new Witness(example, offsets, patterns.next()).launch(tried % 2 == 1);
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

  private Finding undecided(Finding sampled) {
    var text = new StringJoiner("\n");
    text.add(
        sampler.build().isForeign()
            ? "the machine code is not proved, and another compiler's has no steps to prove"
            : "proved %s of %s steps; the machine code is not proved"
                .formatted(steps.size() - gaps().size(), steps.size()));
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
    if (sampled.verdict() != Finding.Verdict.MATCH) {
      text.add("generated launches are " + sampled.verdict().id() + ": " + sampled.detail());
    }
    return Finding.undecided(text.toString());
  }
}
