package dev.lowtide.dag.rewrite;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule, ready to apply.
 *
 * @param source the file that a user's rule comes from; null for the compiler's own
 */
public record Rewrite(
    String name,
    String identity,
    Request request,
    Class<?> operation,
    Body body,
    @Nullable SourceLocation source) {

  /** What a rule does. */
  public interface Body {
    /** The replacements of the node's results, or null to decline. */
    @Nullable List<Value> apply(DagNode node, Builder builder);
  }

  /** The methods of a class that are marked as a {@link Rule}, by name. */
  public static List<Rewrite> declaredBy(Class<?> owner) {
    List<Rewrite> rewrites = new ArrayList<>();
    for (Method method : owner.getDeclaredMethods()) {
      Rule rule = method.getAnnotation(Rule.class);
      if (rule != null) {
        method.setAccessible(true);
        Class<?> operation =
            method.getParameterCount() == 2 ? method.getParameterTypes()[0] : owner;
        Body body = (node, builder) -> invoke(rule, method, node, builder);
        rewrites.add(new Rewrite(rule.name(), rule.identity(), rule.on(), operation, body, null));
      }
    }
    rewrites.sort(Comparator.comparing(Rewrite::name));
    return rewrites;
  }

  private static @Nullable List<Value> invoke(
      Rule rule, Method method, DagNode node, Builder builder) {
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
      throw new IllegalStateException("rule " + rule.name() + " failed on " + node, e);
    }
  }
}
