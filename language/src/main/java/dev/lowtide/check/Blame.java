package dev.lowtide.check;

import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Probe;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.run.Build;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds the rewrite after which the DAG first gives a wrong result, by bisection. It compares final
 * memory, since a right rule may change bits of a value that nothing reads.
 */
final class Blame {
  /**
   * A fault that needs certain junk can hide for a step, when a later rewrite renumbers its node.
   */
  private static final int SEEDS = 6;

  private static final int SHOWN_NODES = 24;
  private static final int REMEMBERED_VISITS = 200_000;

  /** One execution of the watched node. */
  private record Visit(ItemId workItem, List<BigInteger> values) {}

  /** One rewrite, as it was about to be made. */
  private record PendingRewrite(
      Rewrite rule,
      DagNode node,
      List<Value> inputs,
      List<Value> replacements,
      String change,
      List<Visit> visits) {}

  private final Build build;
  private final String kernel;
  private final Trial trial;
  private final long firstSeed;

  Blame(Build build, String kernel, Trial trial, long firstSeed) {
    this.build = build;
    this.kernel = kernel;
    this.trial = trial;
    this.firstSeed = firstSeed;
  }

  /** Blames one of the first {@code steps} rewrites, after which the DAG shows {@code symptom}. */
  Finding find(int steps, Finding symptom) {
    int right = -1;
    int wrong = steps;
    long seed = firstSeed;
    Finding first = symptom;
    Graph last = replay(steps);
    boolean showsAlways =
        LongStream.rangeClosed(seed + 1, seed + 3)
            .allMatch(other -> trial.judge("", new DagExecutor(last, other)).isMismatch());
    while (wrong - right > 1) {
      int middle = (right + wrong) / 2;
      Graph graph = replay(middle);
      for (long tried = seed, end = seed + (showsAlways ? 1 : SEEDS);
          tried < end && middle != wrong;
          tried++) {
        Finding finding = trial.judge("", new DagExecutor(graph, tried));
        if (finding.isMismatch()) {
          first = finding;
          wrong = middle;
          seed = tried;
        }
      }
      right = middle == wrong ? right : middle;
    }
    return wrong == 0 ? first.blaming(Phase.BUILD.id(), "", null) : explain(wrong, seed, first);
  }

  private Graph replay(int steps) {
    return build.lower(kernel, new RewriteLog(steps, (_, _, _, _) -> {}), _ -> {});
  }

  private Finding explain(int number, long seed, Finding symptom) {
    List<PendingRewrite> last = new ArrayList<>();
    var log =
        new RewriteLog(
            number,
            (current, rule, node, replacements) -> {
              if (current == number) {
                List<Value> inputs = node instanceof MergeNode ? List.of() : data(node.operands());
                List<Value> watched =
                    Stream.concat(data(node.results()).stream(), inputs.stream()).toList();
                last.add(
                    new PendingRewrite(
                        rule,
                        node,
                        inputs,
                        replacements,
                        change(node, replacements),
                        watch(node.block(), watched, seed)));
              }
            });
    List<String> phases = new ArrayList<>();
    build.lower(
        kernel,
        log,
        _ -> {
          if (log.isExhausted()) {
            phases.add(log.phase());
          }
        });
    PendingRewrite step = last.getFirst();
    List<Value> results = data(step.replacements());
    boolean survive = results.stream().noneMatch(value -> value.node().isRemoved());
    List<Visit> after = survive ? watch(step.node().block(), results, seed) : List.of();
    int visit = firstDifference(results.size(), step.visits(), after);
    var culprit =
        new Finding.Culprit(number, seed, visit < 0 ? null : step.visits().get(visit).workItem());
    return symptom
        .blaming(phases.getFirst(), step.rule().name(), culprit)
        .withMessage(
            symptom.message(),
            "\nrewrite " + number + ", for ",
            step.node().origin().location(),
            ", rests on: " + step.rule().identity() + "\n" + step.change(),
            visit < 0
                ? ""
                : difference(step.inputs(), results, step.visits().get(visit), after.get(visit)));
  }

  private static List<Value> data(List<Value> values) {
    return values.stream().filter(value -> value.type() != ValueType.CHAIN).toList();
  }

  private List<Visit> watch(dev.lowtide.dag.Block block, List<Value> values, long seed) {
    List<Visit> visits = new ArrayList<>();
    var watch =
        new Probe.Watch(
            block,
            values,
            (item, bits) -> {
              if (visits.size() < REMEMBERED_VISITS) {
                visits.add(new Visit(ItemId.of(item), bits));
              }
            });
    trial.replay(new DagExecutor(Snapshot.of(block.graph(), seed, List.of(watch))));
    return visits;
  }

  /** The node, and the new nodes that replace it. */
  private static String change(DagNode node, List<Value> replacements) {
    NavigableMap<Integer, DagNode> made = new TreeMap<>();
    Deque<Value> pending = new ArrayDeque<>(replacements);
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      DagNode producer = value.node();
      boolean isNew =
          producer.origin().equals(node.origin().rewritten()) && !node.operands().contains(value);
      if (isNew && !value.isConstant() && made.put(producer.id(), producer) == null) {
        pending.addAll(producer.operands());
      }
    }
    List<String> lines = new ArrayList<>(made.values().stream().map(DagNode::toString).toList());
    if (lines.size() > SHOWN_NODES) {
      lines.subList(SHOWN_NODES / 2, lines.size() - SHOWN_NODES / 2).clear();
      lines.add(SHOWN_NODES / 2, "... " + (made.size() - SHOWN_NODES) + " more");
    }
    if (replacements.size() > 1
        || made.isEmpty()
        || !made.lastEntry().getValue().equals(replacements.getFirst().node())) {
      lines.add(replacements.stream().map(Value::toString).collect(Collectors.joining(", ")));
    }
    return "before: " + node + "\nafter:  " + String.join("\n        ", lines);
  }

  /** The two runs take the same course until a value differs. */
  private static int firstDifference(int results, List<Visit> before, List<Visit> after) {
    for (int index = 0; index < Math.min(before.size(), after.size()); index++) {
      if (!before.get(index).values().subList(0, results).equals(after.get(index).values())) {
        return index;
      }
    }
    return -1;
  }

  private static String difference(
      List<Value> inputs, List<Value> results, Visit before, Visit after) {
    StringJoiner given = new StringJoiner(", ", "\ninputs: ", "").setEmptyValue("");
    for (int input = 0; input < inputs.size(); input++) {
      Value value = inputs.get(input);
      if (!value.isConstant()) {
        given.add(
            value
                + " = "
                + ValueText.of(before.values().get(results.size() + input), value.type()));
      }
    }
    return "%s\nvalue:  %s before, %s after, in work-item %s"
        .formatted(
            given,
            show(before.values(), results),
            show(after.values(), results),
            before.workItem());
  }

  private static String show(List<BigInteger> bits, List<Value> values) {
    return IntStream.range(0, values.size())
        .mapToObj(index -> ValueText.of(bits.get(index), values.get(index).type()))
        .collect(Collectors.joining(" and "));
  }
}
