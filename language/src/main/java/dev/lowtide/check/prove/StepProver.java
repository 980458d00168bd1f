package dev.lowtide.check.prove;

import dev.lowtide.base.InputException;
import dev.lowtide.check.prove.StepProof.Result;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.run.Build;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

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
  private static final String NOT_SHOWN = "the solver has a counterexample that no launch showed";

  private final Build build;
  private final String kernel;
  private final Solver solver;
  private final Replay replay;
  private final Map<Integer, Step> steps = new TreeMap<>();
  private long deadline;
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
    compile(new Pass(null));
    Set<Integer> hard = new TreeSet<>();
    steps.forEach(
        (number, step) -> {
          if (Solver.TIMEOUT.equals(step.gap())) {
            hard.add(number);
          }
        });
    if (!hard.isEmpty() && !isRefuted && timeLeft().compareTo(FIRST_LIMIT) > 0) {
      compile(new Pass(hard));
    }
    return List.copyOf(steps.values());
  }

  private void compile(Pass pass) {
    try {
      build.lower(
          kernel,
          new RewriteLog(Integer.MAX_VALUE, pass),
          graph -> pass.firstNewId = graph.idLimit());
    } catch (InputException e) {
      // The check that follows meets the same refusal, and knows whose fault it is.
    }
  }

  private Duration timeLeft() {
    return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }

  /** One compilation. */
  private final class Pass implements RewriteLog.Observer {
    /** The steps that are still to be tried again; null in the first pass. */
    private final @Nullable Set<Integer> hard;

    private int firstNewId;

    Pass(@Nullable Set<Integer> hard) {
      this.hard = hard;
    }

    @Override
    public void rewriting(int number, Rewrite rule, DagNode node, List<Value> replacements) {
      if (hard == null || hard.remove(number)) {
        long start = System.nanoTime();
        Result result =
            isRefuted || timeLeft().isZero()
                ? new Result.Open(hard == null ? OUT_OF_TIME : Solver.TIMEOUT)
                : new StepProof(node, replacements, firstNewId, solver, this::limit).run();
        String gap =
            switch (result) {
              case Result.Proved _ -> null;
              case Result.Open(String cause) -> cause;
              case Result.Counterexample example -> {
                isRefuted = replay.refutes(example, node, "step " + number + ", " + rule.name());
                List<DagNode> termless = example.cone().termless();
                yield termless.isEmpty()
                    ? NOT_SHOWN
                    : StepProof.noTerm(termless.getFirst()).cause();
              }
            };
        steps.put(number, new Step(rule.name(), gap, Duration.ofNanos(System.nanoTime() - start)));
      }
      firstNewId = node.graph().idLimit();
    }

    private Duration limit() {
      return hard == null
          ? Collections.min(List.of(FIRST_LIMIT, timeLeft()))
          : timeLeft().dividedBy(hard.size() + 1);
    }
  }
}
