package dev.lowtide.check.explain;

import static dev.lowtide.check.explain.Page.GSON;

import com.google.gson.JsonObject;
import dev.lowtide.check.ItemId;
import dev.lowtide.check.ValueText;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Probe;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.run.BoundLaunch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each node computes in one work-item, from step to step. In a loop it is the last trip's
 * value.
 */
final class ItemValues {
  /**
   * A wrong rewrite may make a loop endless. Right ones do not make a run this many times as long.
   */
  private static final int ENDLESS = 200;

  /**
   * Copying a node into a snapshot costs as much as running so many, or as copying so many bytes.
   */
  private static final int NODES_RUN = 10;

  private static final int BYTES_COPIED = 2000;

  private final BoundLaunch launch;
  private final ItemId item;
  private final long seed;
  private long maxSteps;
  private final List<Integer> measured = new ArrayList<>();
  private final Map<Integer, List<List<Object>>> changes = new TreeMap<>();
  private final Map<DagNode, List<BigInteger>> known = new HashMap<>();

  ItemValues(BoundLaunch launch, ItemId item, long seed, long maxSteps) {
    this.launch = launch;
    this.item = item;
    this.seed = seed;
    this.maxSteps = maxSteps;
  }

  /** Runs the graph as it is after a step, and returns what that cost, in nodes copied. */
  long measure(Graph graph, int step) {
    if (!measured.isEmpty() && measured.getLast() == step) {
      return 0;
    }
    Map<Block, List<BigInteger>> lastVisits = new HashMap<>();
    List<Probe.Watch> watches = new ArrayList<>();
    for (Block block : graph.blocks()) {
      List<Value> values =
          block.nodes().stream()
              .filter(node -> !History.isLiteral(node))
              .flatMap(node -> data(node).stream())
              .toList();
      watches.add(
          new Probe.Watch(
              block,
              values,
              (running, bits) -> {
                if (ItemId.of(running).equals(item)) {
                  lastVisits.put(block, bits);
                }
              }));
    }
    List<Argument> arguments = launch.newArguments();
    long run =
        new DagExecutor(Snapshot.of(graph, seed, watches))
            .runItem(launch.grid(), arguments, maxSteps, item.group(), item.local());
    if (measured.isEmpty()) {
      maxSteps = Math.min(maxSteps, ENDLESS * (run + graph.idLimit()));
    }
    measured.add(step);
    watches.forEach(
        watch -> note(watch.values(), lastVisits.getOrDefault(watch.block(), List.of()), step));
    long bytes =
        arguments.stream()
            .mapToLong(
                argument -> argument instanceof Argument.Buffer buffer ? buffer.bytes().length : 0)
            .sum();
    return watches.stream().mapToLong(watch -> watch.values().size() + 1).sum()
        + run / NODES_RUN
        + bytes / BYTES_COPIED;
  }

  private static List<Value> data(DagNode node) {
    return node.results().stream().filter(result -> result.type() != ValueType.CHAIN).toList();
  }

  /**
   * A node's values are next to each other. There are no bits if the work-item skipped the block.
   */
  private void note(List<Value> values, List<BigInteger> bits, int step) {
    int first = 0;
    while (first < values.size()) {
      DagNode node = values.get(first).node();
      List<Value> results = data(node);
      List<BigInteger> now =
          bits.isEmpty() ? List.of() : bits.subList(first, first + results.size());
      if (!now.equals(known.getOrDefault(node, List.of()))) {
        known.put(node, List.copyOf(now));
        String text =
            IntStream.range(0, now.size())
                .mapToObj(index -> ValueText.of(now.get(index), results.get(index).type()))
                .collect(Collectors.joining(", "));
        changes.computeIfAbsent(node.id(), _ -> new ArrayList<>()).add(List.of(step, text));
      }
      first += results.size();
    }
  }

  JsonObject toJson(@Nullable ItemId wrong) {
    Grid grid = launch.grid();
    String name =
        IntStream.range(0, grid.dimensions())
            .mapToObj(
                d ->
                    Long.toString(
                        (long) item.group().get(d) * grid.local().get(d)
                            + item.local().get(d)
                            + grid.offset().get(d)))
            .collect(Collectors.joining(","));
    var members = new JsonObject();
    members.addProperty("name", name);
    members.addProperty("isWrong", item.equals(wrong));
    members.add("measured", GSON.toJsonTree(measured));
    members.add("values", GSON.toJsonTree(changes));
    return members;
  }
}
