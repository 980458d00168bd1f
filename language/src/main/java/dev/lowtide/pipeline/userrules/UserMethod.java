package dev.lowtide.pipeline.userrules;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.integer.LogicNode;
import dev.lowtide.rules.Combine;
import dev.lowtide.rules.ConstantChoice;
import dev.lowtide.rules.Lowering;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A marked method of a user's class, with what its mark says. */
record UserMethod(
    Path file,
    Method method,
    Kind kind,
    String name,
    String identity,
    List<Op> on,
    boolean vectors) {
  /** Which mark it has. */
  enum Kind {
    COMBINE,
    LOWERING,
    CONSTANT_CHOICE
  }

  UserMethod {
    boolean isChoice = kind == Kind.CONSTANT_CHOICE;
    Class<?> result = isChoice ? OptionalLong.class : Term.class;
    if (!java.lang.reflect.Modifier.isStatic(method.getModifiers())
        || method.getReturnType() != result
        || !List.of(method.getParameterTypes()).equals(List.of(Term.class))) {
      throw RuleClasses.error(
          file,
          "rule "
              + name
              + " must be declared as static "
              + result.getSimpleName()
              + " "
              + method.getName()
              + "(Term)");
    }
    if (name.isBlank()) {
      throw RuleClasses.error(file, "the rule " + method.getName() + " has no name");
    }
    for (Op op : on) {
      if (op == Op.OTHER || (isChoice && !EnumSet.of(Op.AND, Op.OR, Op.XOR).contains(op))) {
        throw RuleClasses.error(file, "rule " + name + " cannot be on Op." + op);
      }
    }
    method.setAccessible(true);
  }

  /** One for each mark of the method. */
  static List<UserMethod> of(Path file, Method method) {
    List<UserMethod> marked = new ArrayList<>();
    for (Combine mark : method.getAnnotationsByType(Combine.class)) {
      marked.add(
          new UserMethod(
              file,
              method,
              Kind.COMBINE,
              mark.name(),
              mark.identity(),
              List.of(mark.on()),
              mark.vectors()));
    }
    for (Lowering mark : method.getAnnotationsByType(Lowering.class)) {
      marked.add(
          new UserMethod(
              file,
              method,
              Kind.LOWERING,
              mark.name(),
              mark.identity(),
              List.of(mark.on()),
              false));
    }
    for (ConstantChoice mark : method.getAnnotationsByType(ConstantChoice.class)) {
      marked.add(
          new UserMethod(
              file,
              method,
              Kind.CONSTANT_CHOICE,
              mark.name(),
              mark.identity(),
              List.of(mark.on()),
              false));
    }
    return marked;
  }

  /** What a combine or a lowering replaces the node by, or null. */
  @Nullable List<Value> replacement(DagNode node, Builder builder) {
    if (!on.contains(Operations.of(node, vectors))) {
      return null;
    }
    return call(
        node,
        builder,
        (subject, result) -> {
          if (result == null) {
            return null;
          }
          Value replacement = subject.unwrap((Term) result);
          if (replacement.type() != node.type()) {
            throw new IllegalArgumentException("its result has type " + replacement.type());
          }
          return List.of(replacement);
        });
  }

  /** The constant that a hook chooses for the node, or null. */
  @Nullable Long choice(DagNode node, Builder builder) {
    if (!(node instanceof LogicNode logic)
        || !on.contains(Operations.of(node, false))
        || !logic.hasFreeConstant()) {
      return null;
    }
    return call(
        node,
        builder,
        (_, result) ->
            result instanceof OptionalLong chosen && chosen.isPresent()
                ? chosen.getAsLong()
                : null);
  }

  /**
   * Calls the method, and blames the user's line for whatever goes wrong in it or in its result.
   */
  private <T> @Nullable T call(
      DagNode node, Builder builder, BiFunction<DagTerm, @Nullable Object, @Nullable T> reading) {
    var subject = new DagTerm(node.result(), node.result(), builder, vectors);
    try {
      return reading.apply(subject, method.invoke(null, subject));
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
