package dev.lowtide.check.explain;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.Finding;
import dev.lowtide.check.ItemId;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.launch.Launch;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles one kernel under observation, and gathers all that its page shows. */
public final class Explainer {
  /**
   * Values need a run of the graph after each step, which is quadratic. Beyond this work, in nodes
   * copied, they are taken at evenly spread steps.
   */
  private static final long BUDGET = 1_000_000;

  private final Build original;
  private final Build build;
  private final String kernel;
  private final Finding finding;
  private final int wrongStep;
  private final History history = new History();
  private List<ItemValues> items = List.of();
  private long spent;

  /**
   * Takes the result of checking a kernel.
   *
   * @param build has the kernel: the original, or that with a kernel around a plain function
   */
  public Explainer(Build original, Build build, String kernel, Finding finding) {
    this.original = original;
    this.build = build;
    this.kernel = kernel;
    this.finding = finding;
    wrongStep = finding.culprit() == null ? 0 : finding.culprit().step();
  }

  /** The page, with the values that some work-items of a launch compute. */
  public String page(@Nullable Launch launch, List<String> workItems, long maxSteps) {
    if (launch != null) {
      items = watch(build.bind(launch), workItems, maxSteps);
    } else if (!workItems.isEmpty()) {
      throw new InputException(
          SourceLocation.startOf(original.name()),
          "a work-item's values need a launch; give one with --global and --arg, or in a [test] section");
    }
    Optional<MachineCode> code = record(items.isEmpty() ? 0 : countSteps()).map(build::compile);
    String assembly = code.map(compiled -> compiled.assembly().get()).orElse("");
    Map<String, Object> data =
        Json.object(
            "kernel", kernel,
            "file", original.name(),
            "target", build.gpu().id(),
            "verdict", finding.verdict().id(),
            "stage", finding.stage(),
            "detail", original.atSourceLines(finding.message()),
            "wrongStep", wrongStep,
            "source", original.sourceText().orElse(""),
            "sourceLines", sourceLines(),
            "ir", build.irText(),
            "assembly", assembly,
            "instructions",
                byLine(assembly, code.map(compiled -> compiled.origins().get()).orElse(List.of())),
            "workItems", items.stream().map(ItemValues::toJson).toList());
    history.addTo(data, build.module().file());
    return Page.with(Json.text(data));
  }

  private List<ItemValues> watch(BoundLaunch launch, List<String> workItems, long maxSteps) {
    Finding.Culprit culprit =
        Objects.requireNonNullElse(finding.culprit(), new Finding.Culprit(0, 1, null));
    Stream<ItemId> ids =
        workItems.isEmpty()
            ? Stream.of(Objects.requireNonNullElse(culprit.witness(), ItemId.FIRST))
            : workItems.stream().map(id -> ItemValues.parse(id, launch.grid()));
    return ids.distinct().map(id -> new ItemValues(launch, id, culprit.seed(), maxSteps)).toList();
  }

  private int countSteps() {
    RewriteLog log = RewriteLog.unlimited();
    lower(log, _ -> {});
    return log.steps();
  }

  /**
   * The last graph; or none if a user's rule fails or loops, when the steps so far are worth
   * seeing.
   */
  private Optional<Graph> lower(RewriteLog log, Consumer<Graph> afterPhase) {
    try {
      return Optional.of(build.lower(kernel, log, afterPhase));
    } catch (InputException e) {
      if (log.culprit().isEmpty()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Optional<Graph> record(int totalSteps) {
    var log =
        new RewriteLog(
            Integer.MAX_VALUE,
            new RewriteLog.Observer() {
              @Override
              public void rewriting(
                  int number, Rewrite rule, DagNode node, List<Value> replacements) {
                history.begin(rule, node, replacements);
              }

              @Override
              public void rewritten() {
                Graph graph = history.end();
                int step = history.stepCount();
                if (step == wrongStep - 1
                    || step == wrongStep
                    || spent * totalSteps <= BUDGET * step) {
                  measure(graph);
                }
              }
            });
    Optional<Graph> last =
        lower(
            log,
            graph -> {
              history.endPhase(log.phase(), graph);
              measure(graph);
            });
    if (last.isEmpty()) {
      history.endPhase(log.phase());
    }
    return last;
  }

  private void measure(Graph graph) {
    items.forEach(item -> spent += item.measure(graph, history.stepCount()));
  }

  private Map<Integer, Integer> sourceLines() {
    Map<Integer, Integer> lines = new TreeMap<>();
    if (original.sourceText().isPresent()) {
      history
          .nodes()
          .map(node -> node.origin().location())
          .filter(place -> place.file().equals(build.module().file()))
          .forEach(
              place ->
                  original
                      .sourceLineOf(place.line())
                      .ifPresent(line -> lines.put(place.line(), line)));
    }
    return lines;
  }

  /** The node of each line of the assembly that has one. */
  private static Map<Integer, Integer> byLine(String text, List<MachineCode.Placed> instructions) {
    Map<Integer, Integer> nodes = new TreeMap<>();
    int line = 1;
    int offset = 0;
    for (MachineCode.Placed instruction : instructions) {
      for (; offset < instruction.textOffset(); offset++) {
        line += text.charAt(offset) == '\n' ? 1 : 0;
      }
      if (instruction.node() != MachineCode.NO_NODE) {
        nodes.put(line, instruction.node());
      }
    }
    return nodes;
  }
}
