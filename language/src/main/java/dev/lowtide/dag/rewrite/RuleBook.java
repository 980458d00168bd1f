package dev.lowtide.dag.rewrite;

import static java.util.Objects.requireNonNull;

import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The rules to try on each operation, in order: the user's, the target's, then those of the node's
 * class, of its interfaces and of its superclasses. Within a class, {@link
 * dev.lowtide.dag.Rule#before} decides.
 */
public final class RuleBook {
  /** The rules for one operation. */
  static final class Page {
    private final Map<Request, Rewrite[]> byRequest = new EnumMap<>(Request.class);

    private Page(List<Rewrite> rules) {
      for (Request request : Request.values()) {
        byRequest.put(
            request,
            rules.stream().filter(rule -> rule.request() == request).toArray(Rewrite[]::new));
      }
    }

    Rewrite[] on(Request request) {
      return requireNonNull(byRequest.get(request));
    }
  }

  private final List<Rewrite> userRules;
  private final Comparator<Rewrite> unstated;
  private final List<Rewrite> targetRules = new ArrayList<>();
  private final Map<Class<?>, List<Rewrite>> declared = new ConcurrentHashMap<>();
  private final Map<Class<?>, Page> byOperation = new ConcurrentHashMap<>();

  /** A book with the static rules of these classes. A user's rule replaces the one of its name. */
  public RuleBook(
      List<Class<?>> ruleClasses, List<Rewrite> userRules, Comparator<Rewrite> unstated) {
    this.userRules = userRules;
    this.unstated = unstated;
    ruleClasses.forEach(owner -> targetRules.addAll(Rewrite.declaredBy(owner, unstated)));
  }

  /** The rules that are in force, by name, given those that the nodes declare. */
  public List<Rewrite> all(List<Rewrite> nodeRules) {
    List<Rewrite> all =
        withUserRules(Stream.concat(targetRules.stream(), nodeRules.stream()).distinct().toList());
    all.sort(Rewrite.BY_NAME);
    return all;
  }

  private List<Rewrite> withUserRules(List<Rewrite> own) {
    List<Rewrite> all = new ArrayList<>(own);
    userRules.forEach(user -> all.removeIf(rule -> rule.name().equals(user.name())));
    all.addAll(0, userRules);
    return all;
  }

  Page pageOf(DagNode node) {
    Page page = byOperation.get(node.getClass());
    if (page == null) {
      page = new Page(collect(node.operation()));
      byOperation.put(node.getClass(), page);
    }
    return page;
  }

  private List<Rewrite> collect(Class<?> operation) {
    List<Rewrite> all = new ArrayList<>(targetRules);
    for (Class<?> owner = operation;
        owner != DagNode.class;
        owner = requireNonNull(owner.getSuperclass())) {
      all.addAll(declaredBy(owner));
      for (Class<?> trait : owner.getInterfaces()) {
        all.addAll(declaredBy(trait));
      }
    }
    return withUserRules(all).stream()
        .filter(rule -> rule.operation().isAssignableFrom(operation))
        .toList();
  }

  private List<Rewrite> declaredBy(Class<?> owner) {
    return declared.computeIfAbsent(owner, _ -> Rewrite.declaredBy(owner, unstated));
  }
}
