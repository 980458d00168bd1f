package dev.lowtide.term;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A whole term, with its parts in an order in which it can be evaluated or printed. */
public final class Formula {
  private final Set<Bits> parts = new LinkedHashSet<>();
  private final Bits root;

  public Formula(Bits root) {
    this.root = root;
    Deque<Bits> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Bits top = pending.getFirst();
      List<Bits> missing = top.operands.stream().filter(part -> !parts.contains(part)).toList();
      if (missing.isEmpty()) {
        parts.add(pending.pop());
      } else {
        missing.forEach(pending::push);
      }
    }
  }

  /** The variables, and the entries of tables. */
  public List<Bits> variables() {
    return parts.stream().filter(Bits::isUnknown).toList();
  }

  /** How many parts it has. */
  public int size() {
    return parts.size();
  }

  /** Whether it has a product or a quotient, which are slow to solve bit by bit. */
  public boolean multiplies() {
    return parts.stream()
        .anyMatch(part -> part.operator instanceof Operator plain && plain.multiplies());
  }

  /** Its products, quotients and float arithmetic, but for changes of a float's format. */
  public List<Bits> hardParts() {
    return parts.stream()
        .filter(
            part ->
                (part.operator instanceof FloatOperation real
                        && real.kind() != FloatOperation.Kind.CONVERT)
                    || (part.operator instanceof Operator plain && plain.multiplies()))
        .toList();
  }

  public boolean hasFloatArithmetic() {
    return parts.stream().anyMatch(part -> part.operator instanceof FloatOperation);
  }

  /**
   * The unsigned value, given those of the variables. Of a table's entries that turn out to be the
   * same, only the first is asked for.
   */
  public BigInteger value(Function<Bits, BigInteger> variables) {
    Map<List<?>, BigInteger> entries = new HashMap<>();
    return this.<BigInteger>fold(
        (part, operands) -> {
          if (!part.isUnknown()) {
            return part.value(operands);
          }
          BigInteger given =
              part.operator instanceof Table table
                  ? entries.computeIfAbsent(List.of(table, operands), _ -> variables.apply(part))
                  : variables.apply(part);
          return Bits.cut(given, part.width());
        });
  }

  /** The term with others in place of some of its variables. */
  public Bits replacing(Map<Bits, Bits> replacements) {
    return this.<Bits>fold((part, operands) -> replacements.getOrDefault(part, part.on(operands)));
  }

  <T> T fold(BiFunction<Bits, List<T>, T> step) {
    Map<Bits, T> results = new HashMap<>();
    for (Bits part : parts) {
      List<T> operands = new ArrayList<>(part.operands.size());
      part.operands.forEach(operand -> operands.add(requireNonNull(results.get(operand))));
      results.put(part, step.apply(part, operands));
    }
    return requireNonNull(results.get(root));
  }
}
