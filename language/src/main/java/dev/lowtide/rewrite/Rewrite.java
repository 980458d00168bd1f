package dev.lowtide.rewrite;

import dev.lowtide.base.InputException;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.nodes.Builder;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method that is marked as a {@link Rule}, ready to apply. */
public record Rewrite(
    String name, String identity, Request request, Class<?> operation, Method method) {
  /** The rules that a class declares, by name. */
  public static List<Rewrite> declaredBy(Class<?> owner) {
    List<Rewrite> rewrites = new ArrayList<>();
    for (Method method : owner.getDeclaredMethods()) {
      Rule rule = method.getAnnotation(Rule.class);
      if (rule != null) {
        method.setAccessible(true);
        Class<?> operation =
            method.getParameterCount() == 2 ? method.getParameterTypes()[0] : owner;
        rewrites.add(new Rewrite(rule.name(), rule.identity(), rule.on(), operation, method));
      }
    }
    rewrites.sort(Comparator.comparing(Rewrite::name));
    return rewrites;
  }

  /** The replacements of the node's results, or null if the rule declines. */
  @Nullable List<Value> apply(DagNode node, Builder builder) {
    try {
      Object result =
          method.getParameterCount() == 2
              ? method.invoke(null, node, builder)
              : method.invoke(node, builder);
      return switch (result) {
        case null -> null;
        case List<?> values -> values.stream().map(Value.class::cast).toList();
        default -> List.of((Value) result);
      };
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof InputException refusal) {
        throw refusal;
      }
      throw new IllegalStateException("rule " + name + " failed on " + node, e);
    }
  }
}
