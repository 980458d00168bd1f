package dev.lowtide.rewrite;

import static java.util.Objects.requireNonNull;

import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The rules to try on each operation, in order: the target's, then those of the node's class, of
 * its interfaces and of its superclasses. Within a class they go by name.
 */
public final class RuleBook {
  private final List<Rewrite> targetRules = new ArrayList<>();
  private final Map<Class<?>, List<Rewrite>> declared = new ConcurrentHashMap<>();
  private final Map<Class<?>, Map<Request, List<Rewrite>>> byOperation = new ConcurrentHashMap<>();

  /** A book with the static rules of these classes. */
  public RuleBook(List<Class<?>> ruleClasses) {
    ruleClasses.forEach(owner -> targetRules.addAll(Rewrite.declaredBy(owner)));
  }

  List<Rewrite> rules(DagNode node, Request request) {
    Map<Request, List<Rewrite>> rules = byOperation.get(node.getClass());
    if (rules == null) {
      rules = collect(node.operation());
      byOperation.put(node.getClass(), rules);
    }
    return rules.getOrDefault(request, List.of());
  }

  private Map<Request, List<Rewrite>> collect(Class<?> operation) {
    List<Rewrite> all = new ArrayList<>(targetRules);
    for (Class<?> owner = operation;
        owner != DagNode.class;
        owner = requireNonNull(owner.getSuperclass())) {
      all.addAll(declared.computeIfAbsent(owner, Rewrite::declaredBy));
      for (Class<?> trait : owner.getInterfaces()) {
        all.addAll(declared.computeIfAbsent(trait, Rewrite::declaredBy));
      }
    }
    Map<Request, List<Rewrite>> rules = new EnumMap<>(Request.class);
    for (Rewrite rule : all) {
      if (rule.operation().isAssignableFrom(operation)) {
        rules.computeIfAbsent(rule.request(), _ -> new ArrayList<>()).add(rule);
      }
    }
    return rules;
  }
}
