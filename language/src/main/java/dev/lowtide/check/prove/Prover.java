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
import dev.lowtide.dag.Value;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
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

  /** So that one hard step does not starve the rest, each first gets only so long for a query. */
  private static final Duration FIRST_LIMIT = Duration.ofMillis(600);

  private static final int REPLAYS = 8;
  private static final long REPLAY_STEPS = 10_000_000;
  private static final String OUT_OF_TIME = "the time of --timeout ran out";
  private static final String NOT_SHOWN = "the solver has a counterexample that no launch showed";

  private record Gap(String rule, String cause) {}

  private final FunctionCheck function;
  private final Checker sampler;
  private final Checker replayer;
  private final Search search;
  private final Map<Integer, Gap> gaps = new TreeMap<>();
  private int steps;
  private long deadline;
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
        deadline = System.nanoTime() + timeout.toNanos();
        compile(new Pass(solver, null));
        Set<Integer> hard = new TreeSet<>();
        gaps.forEach(
            (step, gap) -> {
              if (gap.cause().equals(Solver.TIMEOUT)) {
                hard.add(step);
              }
            });
        if (!hard.isEmpty() && refutation == null && timeLeft().compareTo(FIRST_LIMIT) > 0) {
          compile(new Pass(solver, hard));
        }
      }
    }
    Outcome outcome =
        refutation != null ? function.outcome(refutation, replayer) : function.run(sampler, search);
    Finding finding = outcome.finding();
    boolean isDecided =
        finding.isMismatch() || finding.verdict() == Finding.Verdict.COMPILER_FAILED;
    return new Proof(
        isDecided ? outcome : function.outcome(undecided(finding), sampler),
        steps,
        steps - gaps.size());
  }

  private void compile(Pass pass) {
    try {
      sampler
          .build()
          .lower(
              sampler.kernel().name(),
              new RewriteLog(Integer.MAX_VALUE, pass),
              graph -> pass.firstNewId = graph.idLimit());
    } catch (InputException e) {
      // The check that follows meets the same refusal, and knows whose fault it is.
    }
  }

  private Duration timeLeft() {
    return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }

  /** One compilation, which proves steps as they are made. */
  private final class Pass implements RewriteLog.Observer {
    private final Solver solver;

    /** The steps that are still to be tried again; null in the first pass. */
    private final @Nullable Set<Integer> hard;

    private int firstNewId;

    Pass(Solver solver, @Nullable Set<Integer> hard) {
      this.solver = solver;
      this.hard = hard;
    }

    @Override
    public void rewriting(int number, Rewrite rule, DagNode node, List<Value> replacements) {
      steps = Math.max(steps, number);
      if (hard == null || hard.remove(number)) {
        Result result =
            refutation != null || timeLeft().isZero()
                ? new Result.Open(hard == null ? OUT_OF_TIME : Solver.TIMEOUT)
                : new StepProof(node, replacements, firstNewId, solver, this::limit).run();
        switch (result) {
          case Result.Proved _ -> gaps.remove(number);
          case Result.Open(String cause) -> gaps.put(number, new Gap(rule.name(), cause));
          case Result.Counterexample example -> {
            replay(example, node, "step " + number + ", " + rule.name());
            List<DagNode> termless = example.cone().termless();
            String cause =
                termless.isEmpty() ? NOT_SHOWN : StepProof.noTerm(termless.getFirst()).cause();
            gaps.put(number, new Gap(rule.name(), cause));
          }
        }
      }
      firstNewId = node.graph().idLimit();
    }

    private Duration limit() {
      return hard == null
          ? Collections.min(List.of(FIRST_LIMIT, timeLeft()))
          : timeLeft().dividedBy(hard.size() + 1);
    }
  }

  /** Only a launch that is defined on the reference and goes wrong when compiled refutes a step. */
  private void replay(Result.Counterexample example, DagNode node, String step) {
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
  }

  private Finding undecided(Finding sampled) {
    var text = new StringJoiner("\n");
    text.add(
        sampler.build().isForeign()
            ? "the machine code is not proved, and another compiler's has no steps to prove"
            : "proved %s of %s steps; the machine code is not proved"
                .formatted(steps - gaps.size(), steps));
    Map<String, List<Gap>> byCause = new TreeMap<>();
    gaps.values()
        .forEach(gap -> byCause.computeIfAbsent(gap.cause(), _ -> new ArrayList<>()).add(gap));
    byCause.forEach(
        (cause, some) ->
            text.add(
                "%s not proved, since %s: %s"
                    .formatted(
                        some.size(),
                        cause,
                        String.join(
                            ", ", some.stream().map(Gap::rule).distinct().sorted().toList()))));
    if (sampled.verdict() != Finding.Verdict.MATCH) {
      text.add("generated launches are " + sampled.verdict().id() + ": " + sampled.detail());
    }
    return Finding.undecided(text.toString());
  }
}
