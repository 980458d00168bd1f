package dev.lowtide.check.prove;

import dev.lowtide.base.InputException;
import dev.lowtide.check.prove.StepProof.Result;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.run.Build;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Proves the rewrites of one function, each as the compiler makes it. */
final class StepProver {
  /** Tries counterexamples on the executors. */
  interface Replay {
    /** Whether a launch shows that a step, which replaces {@code node}, is wrong. */
    boolean refutes(Result.Counterexample example, DagNode node, String step);
  }

  /** So that one hard step does not starve the rest, each first gets only so long for a query. */
  private static final Duration FIRST_LIMIT = Duration.ofMillis(600);

  private static final String OUT_OF_TIME = "the time of --timeout ran out";
  static final String NOT_SHOWN =
      "the solver cannot rule out values with which no launch went wrong";

  private final Build build;
  private final String kernel;
  private final Solver solver;
  private final Replay replay;
  private final Map<Integer, Step> steps = new TreeMap<>();
  private long deadline;
  private int firstNewId;
  private boolean isRefuted;

  StepProver(Build build, String kernel, Solver solver, Replay replay) {
    this.build = build;
    this.kernel = kernel;
    this.solver = solver;
    this.replay = replay;
  }

  /** Gives the solver so much time in all, and returns the steps in their order. */
  List<Step> run(Duration timeout) {
    deadline = System.nanoTime() + timeout.toNanos();
    compile((_, _) -> true, () -> Collections.min(List.of(FIRST_LIMIT, timeLeft())));
    Set<Integer> hard = new TreeSet<>();
    steps.forEach(
        (number, step) -> {
          if (Solver.TIMEOUT.equals(step.gap())) {
            hard.add(number);
          }
        });
    if (!hard.isEmpty() && !isRefuted && timeLeft().compareTo(FIRST_LIMIT) > 0) {
      compile(
          (number, _) -> hard.remove(number) && !timeLeft().isZero(),
          () -> timeLeft().dividedBy(hard.size() + 1));
    }
    return List.copyOf(steps.values());
  }

  /** Gives the solver so much time for each query, and returns the steps that were wanted. */
  List<Step> runEach(Duration limit, Predicate<Step.Site> isWanted) {
    deadline = System.nanoTime() + Long.MAX_VALUE / 2;
    compile(
        (_, site) ->
            isWanted.test(site)
                && steps.values().stream()
                    .noneMatch(step -> step.gap() != null && step.site().equals(site)),
        () -> limit);
    return List.copyOf(steps.values());
  }

  /**
   * @param isWanted picks steps by their number and site
   * @param limit how long the next query may take
   */
  private void compile(BiPredicate<Integer, Step.Site> isWanted, Supplier<Duration> limit) {
    RewriteLog.Observer observer =
        (number, rule, node, replacements) -> {
          Step.Site site = Step.Site.of(rule.name(), node);
          if (isWanted.test(number, site)) {
            steps.put(number, prove(number, site, node, replacements, limit));
          }
          firstNewId = node.graph().idLimit();
        };
    try {
      build.lower(
          kernel,
          new RewriteLog(Integer.MAX_VALUE, observer),
          graph -> firstNewId = graph.idLimit());
    } catch (InputException e) {
      // The check that follows meets the same refusal, and knows whose fault it is.
    }
  }

  private Step prove(
      int number,
      Step.Site site,
      DagNode node,
      List<Value> replacements,
      Supplier<Duration> limit) {
    long start = System.nanoTime();
    Result result =
        isRefuted || timeLeft().isZero()
            ? new Result.Open(OUT_OF_TIME)
            : new StepProof(node, replacements, firstNewId, solver, limit).run();
    String gap =
        switch (result) {
          case Result.Proved _ -> null;
          case Result.Open(String cause) -> cause;
          case Result.Counterexample example -> {
            isRefuted = replay.refutes(example, node, "step " + number + ", " + site.rule());
            List<DagNode> termless = example.cone().termless();
            yield termless.isEmpty() ? NOT_SHOWN : StepProof.noTerm(termless.getFirst()).cause();
          }
        };
    return new Step(
        site,
        gap,
        result.equals(new Result.Proved(true)),
        Duration.ofNanos(System.nanoTime() - start));
  }

  private Duration timeLeft() {
    return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }
}
