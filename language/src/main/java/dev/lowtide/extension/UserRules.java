package dev.lowtide.extension;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Value;
import dev.lowtide.nodes.Builder;
import dev.lowtide.nodes.PureNode;
import dev.lowtide.rewrite.Rewrite;
import dev.lowtide.rules.Combine;
import dev.lowtide.rules.Lowering;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the marked methods of a user's classes into rewrites. */
public final class UserRules {
  private UserRules() {}

  /** The rules in Java source files and jars: file by file, and within one by name. */
  public static List<Rewrite> load(List<Path> files) {
    Map<String, Rewrite> rules = new LinkedHashMap<>();
    for (Path file : files) {
      for (Rewrite rule : load(file)) {
        if (rules.put(rule.name(), rule) != null) {
          throw RuleClasses.error(file, "two rules are named " + rule.name());
        }
      }
    }
    return List.copyOf(rules.values());
  }

  private static List<Rewrite> load(Path file) {
    List<Rewrite> rules = new ArrayList<>();
    try {
      for (Method method :
          RuleClasses.of(file).stream()
              .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
              .toList()) {
        for (Combine rule : method.getAnnotationsByType(Combine.class)) {
          rules.add(
              rewrite(
                  file, method, rule.name(), rule.identity(), Request.COMBINE, List.of(rule.on())));
        }
        for (Lowering rule : method.getAnnotationsByType(Lowering.class)) {
          rules.add(
              rewrite(
                  file,
                  method,
                  rule.name(),
                  rule.identity(),
                  Request.OVERRIDE,
                  List.of(rule.on())));
        }
      }
    } catch (LinkageError e) {
      throw RuleClasses.error(file, "cannot load the rules: " + e);
    }
    if (rules.isEmpty()) {
      throw RuleClasses.error(file, "no method is marked @Combine or @Lowering");
    }
    rules.sort(Comparator.comparing(Rewrite::name));
    return rules;
  }

  private static Rewrite rewrite(
      Path file, Method method, String name, String identity, Request request, List<Op> on) {
    boolean fits =
        java.lang.reflect.Modifier.isStatic(method.getModifiers())
            && method.getReturnType() == Term.class
            && List.of(method.getParameterTypes()).equals(List.of(Term.class));
    if (!fits || name.isBlank() || on.contains(Op.OTHER)) {
      throw RuleClasses.error(
          file,
          !fits
              ? "rule " + name + " must be declared as static Term " + method.getName() + "(Term)"
              : name.isBlank()
                  ? "the rule " + method.getName() + " has no name"
                  : "rule " + name + " cannot be on Op.OTHER");
    }
    method.setAccessible(true);
    Rewrite.Body body =
        (node, builder) ->
            on.contains(Operations.of(node)) ? apply(file, name, method, node, builder) : null;
    return new Rewrite(
        name, identity, request, PureNode.class, body, SourceLocation.startOf(file.toString()));
  }

  private static @Nullable List<Value> apply(
      Path file, String name, Method method, DagNode node, Builder builder) {
    var subject = new DagTerm(node.result(), node.result(), builder);
    try {
      Term result = (Term) method.invoke(null, subject);
      if (result == null) {
        return null;
      }
      Value replacement = subject.unwrap(result);
      if (replacement.type() != node.type()) {
        throw new IllegalArgumentException("its result has type " + replacement.type());
      }
      return List.of(replacement);
    } catch (ReflectiveOperationException | IllegalArgumentException | LinkageError e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      int line =
          Stream.of(cause.getStackTrace())
              .filter(frame -> String.valueOf(file.getFileName()).equals(frame.getFileName()))
              .mapToInt(StackTraceElement::getLineNumber)
              .findFirst()
              .orElse(1);
      throw new InputException(
          new SourceLocation(file.toString(), line, 1),
          "rule "
              + name
              + " failed on `"
              + node
              + "`: "
              + (cause instanceof IllegalArgumentException ? cause.getMessage() : cause));
    }
  }
}
