package dev.lowtide.backend.si.select;

import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.DagNode;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** How each legal operation becomes instructions, and whether the scalar unit has them too. */
final class Patterns {
  private record Pattern<N extends DagNode>(
      Class<N> operation, Predicate<N> hasScalarForm, BiConsumer<N, Selection> emit) {}

  static final Patterns ALL = new Patterns();

  private final Map<Class<?>, Pattern<?>> patterns = new HashMap<>();

  private Patterns() {
    StructurePatterns.addTo(this);
    IntegerPatterns.addTo(this);
    ConditionPatterns.addTo(this);
    FloatPatterns.addTo(this);
    MemoryPatterns.addTo(this);
    ShaderPatterns.addTo(this);
    WavePatterns.addTo(this);
  }

  /** Adds a pattern that defines the node's results itself. */
  <N extends DagNode> void add(
      Class<N> operation, Predicate<N> hasScalarForm, BiConsumer<N, Selection> emit) {
    patterns.put(operation, new Pattern<>(operation, hasScalarForm, emit));
  }

  /** Adds a pattern for one result, which the scalar unit can make if the predicate holds. */
  <N extends DagNode> void some(
      Class<N> operation, Predicate<N> hasScalarForm, BiFunction<N, Selection, Operand> result) {
    add(
        operation,
        hasScalarForm,
        (node, selection) -> selection.define(node.result(), result.apply(node, selection)));
  }

  /** Adds a pattern for one result, which both units can make. */
  <N extends DagNode> void both(Class<N> operation, BiFunction<N, Selection, Operand> result) {
    some(operation, _ -> true, result);
  }

  /** Adds a pattern for one result, which only the vector unit can make. */
  <N extends DagNode> void vector(Class<N> operation, BiFunction<N, Selection, Operand> result) {
    some(operation, _ -> false, result);
  }

  boolean hasScalarForm(DagNode node) {
    return hasScalarForm(pattern(node), node);
  }

  private static <N extends DagNode> boolean hasScalarForm(Pattern<N> pattern, DagNode node) {
    return pattern.hasScalarForm().test(pattern.operation().cast(node));
  }

  void emit(DagNode node, Selection selection) {
    selection.out().select(node);
    emit(pattern(node), node, selection);
  }

  private static <N extends DagNode> void emit(
      Pattern<N> pattern, DagNode node, Selection selection) {
    pattern.emit().accept(pattern.operation().cast(node), selection);
  }

  /** The pattern of the node's class, or of the nearest superclass that has one. */
  private Pattern<?> pattern(DagNode node) {
    for (Class<?> type = node.operation(); type != null; type = type.getSuperclass()) {
      Pattern<?> pattern = patterns.get(type);
      if (pattern != null) {
        return pattern;
      }
    }
    throw new IllegalStateException("SI has no pattern for " + node);
  }
}
