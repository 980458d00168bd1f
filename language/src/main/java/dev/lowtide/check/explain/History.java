package dev.lowtide.check.explain;

import static dev.lowtide.check.explain.Page.GSON;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.TerminatorNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.rewrite.Rewrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A graph at every step of its lowering, as changes: each node has the steps at which it came, went
 * and got other operands. A step costs only what it touches.
 */
final class History {
  /** One node's life. */
  private static final class Entry {
    final DagNode node;
    final int born;
    final NavigableMap<Integer, List<Value>> operands = new TreeMap<>();

    /** All that have used the node at some time. */
    final List<Entry> users = new ArrayList<>();

    int died = -1;

    Entry(DagNode node, int born) {
      this.node = node;
      this.born = born;
    }

    List<Value> lastOperands() {
      return operands.isEmpty() ? List.of() : operands.lastEntry().getValue();
    }
  }

  private record Firing(int rule, DagNode node, List<Value> results) {}

  private final NavigableMap<Integer, Entry> entries = new TreeMap<>();
  private final List<Firing> steps = new ArrayList<>();
  private final List<Rewrite> rules = new ArrayList<>();
  private final Map<String, Integer> phaseEnds = new LinkedHashMap<>();

  /** Starts a step, before the graph changes. */
  void begin(Rewrite rule, DagNode node, List<Value> replacements) {
    update(List.of(node));
    if (!rules.contains(rule)) {
      rules.add(rule);
    }
    steps.add(new Firing(rules.indexOf(rule), node, replacements));
  }

  /** Ends the step, and returns the graph. */
  Graph end() {
    Firing step = steps.getLast();
    List<DagNode> touched = new ArrayList<>(List.of(step.node(), step.node().block().terminator()));
    step.results().forEach(result -> touched.add(result.node()));

    requireNonNull(entries.get(step.node().id())).users.forEach(user -> touched.add(user.node));
    update(touched);
    return step.node().graph();
  }

  /** Dead cycles go only between phases, so this looks at all nodes. */
  void endPhase(String name, Graph graph) {
    update(
        entries.values().stream()
            .filter(entry -> entry.died < 0)
            .map(entry -> entry.node)
            .toList());
    graph.blocks().forEach(block -> update(block.nodes()));
    endPhase(name);
  }

  /** For a phase that fails. */
  void endPhase(String name) {
    phaseEnds.put(name, steps.size());
  }

  /** Compares some nodes with what is known of them, and follows each difference. */
  private void update(List<DagNode> suspects) {
    Deque<DagNode> pending = new ArrayDeque<>(suspects);
    while (!pending.isEmpty()) {
      Entry entry = entryOf(pending.pop());
      List<Value> old = entry.lastOperands();
      if (entry.died >= 0) {
        continue;
      }
      if (entry.node.isRemoved()) {
        entry.died = steps.size();
        entry.users.forEach(user -> pending.push(user.node));
        old.forEach(operand -> pending.push(operand.node()));
      } else if (!entry.node.operands().equals(old)) {
        entry.operands.put(steps.size(), entry.node.operands());
        old.forEach(operand -> pending.push(operand.node()));
        for (Value operand : entry.node.operands()) {
          pending.push(operand.node());
          entryOf(operand.node()).users.add(entry);
        }
      }
    }
  }

  private Entry entryOf(DagNode node) {
    return entries.computeIfAbsent(node.id(), _ -> new Entry(node, steps.size()));
  }

  int stepCount() {
    return steps.size();
  }

  Stream<DagNode> nodes() {
    return entries.values().stream().map(entry -> entry.node);
  }

  /**
   * Adds the members that {@code history.js} reads. {@code irFile} is the one whose lines the page
   * has.
   */
  void addTo(JsonObject data, String irFile) {
    data.addProperty("chain", ValueType.CHAIN.toString());
    data.add("rules", array(rules, History::describe));
    data.add("phases", array(phaseEnds.entrySet(), History::describePhase));
    data.add("steps", array(steps, History::describe));
    data.add("nodes", array(entries.values(), entry -> describe(entry, irFile)));
  }

  static <T> JsonArray array(Collection<T> items, Function<T, JsonObject> describe) {
    var array = new JsonArray(items.size());
    items.forEach(item -> array.add(describe.apply(item)));
    return array;
  }

  private static JsonObject describePhase(Map.Entry<String, Integer> end) {
    var members = new JsonObject();
    members.addProperty("name", end.getKey());
    members.addProperty("end", end.getValue());
    return members;
  }

  private static JsonObject describe(Rewrite rule) {
    var members = new JsonObject();
    members.addProperty("name", rule.name());
    members.addProperty("identity", rule.identity());
    return members;
  }

  private static JsonObject describe(Firing step) {
    var members = new JsonObject();
    members.addProperty("rule", step.rule());
    members.addProperty("node", step.node().id());
    members.add("results", GSON.toJsonTree(references(step.results())));
    return members;
  }

  private static JsonObject describe(Entry entry, String irFile) {
    DagNode node = entry.node;
    var members = new JsonObject();
    members.addProperty("id", node.id());
    members.addProperty("name", node.name());
    members.addProperty("attributes", Objects.toString(node.attributes(), ""));
    members.add("types", GSON.toJsonTree(node.types().stream().map(ValueType::toString).toList()));
    members.addProperty("block", node.block().index());
    members.addProperty("born", entry.born);
    members.add(
        "operands",
        GSON.toJsonTree(
            entry.operands.entrySet().stream()
                .map(since -> List.of(since.getKey(), references(since.getValue())))
                .toList()));
    SourceLocation place = node.origin().location();
    if (place.file().equals(irFile)) {
      members.addProperty("line", place.line());
    } else {
      members.addProperty("place", place.toString());
    }
    if (entry.died >= 0) {
      members.addProperty("died", entry.died);
    }
    if (node instanceof TerminatorNode) {
      members.add(
          "successors",
          GSON.toJsonTree(node.block().successors().stream().map(Block::index).toList()));
    } else if (isLiteral(node)) {
      members.addProperty("literal", node.result().toString());
    }
    return members;
  }

  /** Whether a node is written in place of an operand, instead of being drawn. */
  static boolean isLiteral(DagNode node) {
    return node.resultCount() == 1 && (node.result().isConstant() || node.result().isUndefined());
  }

  private static List<List<Integer>> references(List<Value> values) {
    return values.stream().map(value -> List.of(value.node().id(), value.index())).toList();
  }
}
