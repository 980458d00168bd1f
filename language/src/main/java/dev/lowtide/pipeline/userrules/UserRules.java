package dev.lowtide.pipeline.userrules;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.integer.LogicNode;
import dev.lowtide.dag.rewrite.Rewrite;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the marked methods of a user's classes into rewrites. */
public final class UserRules {
  private static final String GENERIC_CHOICE = "demanded.logic-constant";

  private UserRules() {}

  /** The rules in Java source files and jars: file by file, and within one by name. */
  public static List<Rewrite> load(List<Path> files) {
    Map<String, Rewrite> rules = new LinkedHashMap<>();
    List<UserMethod> hooks = new ArrayList<>();
    for (Path file : files) {
      for (UserMethod method : load(file)) {
        Rewrite rule = rewrite(method);
        if (method.kind() == UserMethod.Kind.CONSTANT_CHOICE) {
          rule = yieldingTo(List.copyOf(hooks), rule);
          hooks.add(method);
        }
        if (rules.put(rule.name(), rule) != null) {
          throw RuleClasses.error(file, "two rules are named " + rule.name());
        }
      }
    }
    for (Rewrite rule :
        hooks.isEmpty() ? List.<Rewrite>of() : Rewrite.declaredBy(LogicNode.class)) {
      if (rule.name().equals(GENERIC_CHOICE)) {
        rules.putIfAbsent(GENERIC_CHOICE, yieldingTo(hooks, rule));
      }
    }
    return List.copyOf(rules.values());
  }

  private static List<UserMethod> load(Path file) {
    List<UserMethod> methods = new ArrayList<>();
    try {
      for (Class<?> owner : RuleClasses.of(file)) {
        for (Method method : owner.getDeclaredMethods()) {
          methods.addAll(UserMethod.of(file, method));
        }
      }
    } catch (LinkageError e) {
      throw RuleClasses.error(file, "cannot load the rules: " + e);
    }
    if (methods.isEmpty()) {
      throw RuleClasses.error(file, "no method is marked @Combine or @Lowering");
    }
    methods.sort(Comparator.comparing(UserMethod::name));
    return methods;
  }

  private static Rewrite rewrite(UserMethod method) {
    Rewrite.Body body =
        method.kind() == UserMethod.Kind.CONSTANT_CHOICE
            ? (node, b) -> withChoice(method, node, b)
            : method::replacement;
    Request request =
        method.kind() == UserMethod.Kind.LOWERING ? Request.OVERRIDE : Request.COMBINE;
    return new Rewrite(
        method.name(),
        method.identity(),
        request,
        PureNode.class,
        body,
        SourceLocation.startOf(method.file().toString()));
  }

  private static @Nullable List<Value> withChoice(UserMethod hook, DagNode node, Builder b) {
    Long chosen = hook.choice(node, b);
    return chosen == null
        ? null
        : List.of(b.apply(node.blank(), node.operand(0), b.constant(node.type(), chosen)));
  }

  /** A rule that declines wherever one of the hooks has an answer. */
  private static Rewrite yieldingTo(List<UserMethod> hooks, Rewrite rule) {
    Rewrite.Body body =
        (node, b) ->
            hooks.stream().anyMatch(hook -> hook.choice(node, b) != null)
                ? null
                : rule.body().apply(node, b);
    return new Rewrite(
        rule.name(), rule.identity(), rule.request(), rule.operation(), body, rule.source());
  }
}
