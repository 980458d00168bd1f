package dev.lowtide.tests.mutation;

import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.run.Build;
import dev.lowtide.run.Settings;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Rules that each lower one node of a kernel to a near miss. */
final class WrongRewrites {
  /** What tells a node from the others, in any compilation of its kernel. */
  private record Site(int line, int order, int generation, String operation) {
    Site(DagNode node) {
      this(
          node.origin().location().line(),
          node.origin().order(),
          node.origin().generation(),
          node.name());
    }
  }

  private static final Map<String, BiFunction<DagNode, Builder, Value>> MISSES =
      Map.ofEntries(
          Map.entry("add", (n, b) -> b.or(x(n), y(n))),
          Map.entry("subtract", (n, b) -> b.xor(x(n), y(n))),
          Map.entry("multiply", (n, b) -> b.add(x(n), y(n))),
          Map.entry("and", (n, _) -> x(n)),
          Map.entry("or", (n, b) -> b.xor(x(n), y(n))),
          Map.entry("xor", (n, b) -> b.or(x(n), y(n))),
          Map.entry("shift-left", (n, b) -> b.shiftRight(x(n), y(n))),
          Map.entry("shift-right", (n, b) -> b.shiftRightArithmetic(x(n), y(n))),
          Map.entry("shift-right-arithmetic", (n, b) -> b.shiftRight(x(n), y(n))),
          Map.entry("signed-divide", (n, b) -> b.divide(false, x(n), y(n))),
          Map.entry("unsigned-divide", (n, b) -> b.divide(true, x(n), y(n))),
          Map.entry("signed-remainder", (n, b) -> b.remainder(false, x(n), y(n))),
          Map.entry("unsigned-remainder", (n, b) -> b.remainder(true, x(n), y(n))),
          Map.entry("min-max", (n, _) -> x(n)),
          Map.entry("select", (n, _) -> y(n)),
          Map.entry("set-condition", (n, b) -> b.compare(neighbour(n), x(n), y(n))),
          Map.entry("float-add", (n, b) -> b.floatSubtract(x(n), y(n))),
          Map.entry("float-subtract", (n, b) -> b.floatAdd(x(n), y(n))),
          Map.entry("float-multiply", (n, b) -> b.floatAdd(x(n), y(n))),
          Map.entry("float-divide", (n, b) -> b.floatMultiply(x(n), y(n))),
          Map.entry("multiply-add", (n, b) -> b.floatMultiply(x(n), y(n))));

  private WrongRewrites() {}

  private static Value x(DagNode node) {
    return node.operand(0);
  }

  private static Value y(DagNode node) {
    return node.operand(1);
  }

  /** A strict comparison for a loose one, and the other way round; else the inverse. */
  private static Condition neighbour(DagNode comparison) {
    var code = (Condition) comparison.attributes();
    String name = code.name();
    return name.matches(".*[LG][TE]")
        ? Condition.valueOf(name.substring(0, name.length() - 1) + (name.endsWith("T") ? "E" : "T"))
        : code.inverse();
  }

  /** One for each node that has a near miss. */
  static List<Mutant> of(Function<Settings, Build> builder, String kernel, Gpu gpu) {
    Set<Site> sites = new LinkedHashSet<>();
    Rewrite.Body spy =
        (node, _) -> {
          if (MISSES.containsKey(node.name()) && !node.type().isVector()) {
            sites.add(new Site(node));
          }
          return null;
        };
    builder.apply(with(spy, gpu)).lower(kernel, RewriteLog.unlimited(), _ -> {});
    return sites.stream()
        .map(site -> new Mutant("rewrite", site.operation(), site.line(), with(at(site), gpu)))
        .toList();
  }

  private static Rewrite.Body at(Site site) {
    return (node, b) ->
        site.equals(new Site(node)) ? List.of(MISSES.get(node.name()).apply(node, b)) : null;
  }

  private static Settings with(Rewrite.Body body, Gpu gpu) {
    var rule = new Rewrite("planted", "wrong", Request.OVERRIDE, PureNode.class, body, null);
    Compiler compiler = Compiler.of(gpu).with(List.of(rule));
    return new Settings(Build.OUR_COMPILER, List.of(), _ -> compiler);
  }
}
