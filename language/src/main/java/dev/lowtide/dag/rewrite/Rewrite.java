package dev.lowtide.dag.rewrite;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /**
   * What decides between rules that state no order. Any would do, but it must always be the same.
   */
  public static final Comparator<Rewrite> BY_NAME = Comparator.comparing(Rewrite::name);

  /**
   * The methods of a class that are marked as a {@link Rule}, in the order in which they are tried.
   */
  public static List<Rewrite> declaredBy(Class<?> owner) {
    return declaredBy(owner, BY_NAME);
  }

  static List<Rewrite> declaredBy(Class<?> owner, Comparator<Rewrite> unstated) {
    List<Rewrite> rewrites = new ArrayList<>();
    Map<String, List<String>> followers = new HashMap<>();
    for (Method method : owner.getDeclaredMethods()) {
      Rule rule = method.getAnnotation(Rule.class);
      if (rule != null) {
        followers.put(rule.name(), List.of(rule.before()));
        Class<?> operation =
            method.getParameterCount() == 2 ? method.getParameterTypes()[0] : owner;
        Body body = new RuleMethod(rule.name(), method);
        rewrites.add(new Rewrite(rule.name(), rule.identity(), rule.on(), operation, body, null));
      }
    }
    rewrites.sort(unstated);
    return inStatedOrder(rewrites, followers);
  }

  /** Takes, again and again, the first rule that none of the rest must precede. */
  private static List<Rewrite> inStatedOrder(
      List<Rewrite> rest, Map<String, List<String>> followers) {
    List<String> waiting = new ArrayList<>();
    followers.values().forEach(waiting::addAll);
    if (!followers.keySet().containsAll(waiting)) {
      throw new IllegalStateException("not all of " + waiting + " are among " + followers.keySet());
    }
    List<Rewrite> ordered = new ArrayList<>();
    while (!rest.isEmpty()) {
      Rewrite next =
          rest.stream()
              .filter(rule -> !waiting.contains(rule.name()))
              .findFirst()
              .orElseThrow(
                  () -> new IllegalStateException("the order of " + waiting + " has a cycle"));
      rest.removeIf(rule -> rule.name().equals(next.name()));
      ordered.add(next);
      followers.getOrDefault(next.name(), List.of()).forEach(waiting::remove);
    }
    return ordered;
  }
}
