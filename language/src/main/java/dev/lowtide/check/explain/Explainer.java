package dev.lowtide.check.explain;

import static dev.lowtide.check.explain.Page.GSON;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.Finding;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.launch.Launch;
import dev.lowtide.run.Build;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles one kernel under observation, and gathers all that its page shows. */
public final class Explainer {
  private final Build original;
  private final Build build;
  private final String kernel;
  private final Finding finding;
  private final int wrongStep;
  private final History history = new History();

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
    if (launch == null && !workItems.isEmpty()) {
      throw new InputException(
          SourceLocation.startOf(original.name()),
          "a work-item's values need a launch; give one with --global and --arg, or in a [test] section");
    }
    Measurements values =
        launch == null
            ? null
            : new Measurements(
                build.bind(launch), workItems, finding.culprit(), countSteps(), maxSteps);
    Optional<MachineCode> code = record(values).map(build::compile);
    String assembly = code.map(compiled -> compiled.assembly().get()).orElse("");
    List<MachineCode.Placed> instructions =
        code.map(compiled -> compiled.origins().get()).orElse(List.of());
    var data = new JsonObject();
    data.addProperty("kernel", kernel);
    data.addProperty("file", original.name());
    data.addProperty("target", build.gpu().id());
    data.addProperty("verdict", finding.verdict().id());
    data.addProperty("stage", finding.stage());
    data.addProperty("detail", original.atSourceLines(finding.message()));
    data.addProperty("wrongStep", wrongStep);
    data.addProperty("source", original.sourceText().orElse(""));
    data.add("sourceLines", GSON.toJsonTree(sourceLines()));
    data.addProperty("ir", build.irText());
    data.addProperty("assembly", assembly);
    data.add("instructions", GSON.toJsonTree(byLine(assembly, instructions)));
    data.add("workItems", values == null ? new JsonArray() : values.toJson());
    history.addTo(data, build.module().file());
    return Page.with(data);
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

  private Optional<Graph> record(@Nullable Measurements values) {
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
                if (values != null) {
                  values.take(graph, step, step == wrongStep - 1 || step == wrongStep);
                }
              }
            });
    Optional<Graph> last =
        lower(
            log,
            graph -> {
              history.endPhase(log.phase(), graph);
              if (values != null) {
                values.take(graph, history.stepCount(), true);
              }
            });
    if (last.isEmpty()) {
      history.endPhase(log.phase());
    }
    return last;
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
