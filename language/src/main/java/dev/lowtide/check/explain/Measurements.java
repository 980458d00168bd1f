package dev.lowtide.check.explain;

import com.google.gson.JsonArray;
import dev.lowtide.check.Finding;
import dev.lowtide.check.ItemId;
import dev.lowtide.dag.Graph;
import dev.lowtide.run.BoundLaunch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides in which work-items, and at which steps, values are taken. They need a run of the graph
 * after each step, which is quadratic, so the work is bounded. It is counted in nodes copied.
 */
final class Measurements {
  /** Beyond this work, a {@link Share} of the work-items is measured at evenly spread steps. */
  private static final long BUDGET = 1_000_000;

  /** What one measurement of all the spread may cost. It also bounds the page's size. */
  private static final long SPREAD_BUDGET = 30_000;

  private static final int LARGEST_SPREAD = 256;

  /** Work-items with one budget. */
  private final class Share {
    final List<ItemValues> items = new ArrayList<>();
    long spent;

    void take(Graph graph, int step, boolean isNeeded) {
      if (isNeeded || spent * steps <= BUDGET * step) {
        items.forEach(item -> spent += item.measure(graph, step));
      }
    }
  }

  private final BoundLaunch launch;
  private final Finding.Culprit culprit;
  private final int steps;
  private final long maxSteps;
  private final Share chosen = new Share();
  private final Share spread = new Share();
  private boolean needsSpread;

  /**
   * With no {@code workItems}, it takes the one that shows the wrong rewrite, and a spread.
   *
   * @param steps how many rewrites there will be
   */
  Measurements(
      BoundLaunch launch,
      List<String> workItems,
      Finding.@Nullable Culprit culprit,
      int steps,
      long maxSteps) {
    this.launch = launch;
    this.culprit = Objects.requireNonNullElse(culprit, new Finding.Culprit(0, 1, null));
    this.steps = steps;
    this.maxSteps = maxSteps;
    needsSpread = workItems.isEmpty();
    List<ItemId> ids =
        needsSpread
            ? List.of(first())
            : workItems.stream().map(id -> ItemChoice.parse(id, launch.grid())).distinct().toList();
    ids.forEach(id -> chosen.items.add(watch(id)));
  }

  private ItemId first() {
    return Objects.requireNonNullElse(culprit.witness(), ItemId.FIRST);
  }

  private ItemValues watch(ItemId id) {
    return new ItemValues(launch, id, culprit.seed(), maxSteps);
  }

  /** Takes the values after a step, if they are needed or the budget allows. */
  void take(Graph graph, int step, boolean isNeeded) {
    chosen.take(graph, step, isNeeded);
    if (needsSpread) {
      // The first run has shown what a work-item costs. Each rewrite adds about one value.
      needsSpread = false;
      int count = Math.clamp(SPREAD_BUDGET / (1 + chosen.spent + steps), 2, LARGEST_SPREAD);
      ItemChoice.spread(launch.grid(), count).stream()
          .filter(id -> !id.equals(first()))
          .forEach(id -> spread.items.add(watch(id)));
    }
    spread.take(graph, step, isNeeded);
  }

  JsonArray toJson() {
    JsonArray items = History.array(chosen.items, item -> item.toJson(culprit.witness()));
    items.addAll(History.array(spread.items, item -> item.toJson(culprit.witness())));
    return items;
  }
}
