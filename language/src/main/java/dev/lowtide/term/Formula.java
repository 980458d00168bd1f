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

  public List<Bits> variables() {
    return parts.stream().filter(part -> part.operator == Operator.VARIABLE).toList();
  }

  /** Whether it has a product or a quotient, which are slow to solve bit by bit. */
  public boolean multiplies() {
    return parts.stream().anyMatch(part -> part.operator.multiplies());
  }

  /** The unsigned value, given those of the variables. */
  public BigInteger value(Function<Bits, BigInteger> variables) {
    return this.<BigInteger>fold(
        (part, operands) ->
            switch (part.operator) {
              case CONSTANT -> part.number;
              case VARIABLE -> Bits.cut(variables.apply(part), part.width());
              default -> Bits.cut(part.operator.value(part, operands), part.width());
            });
  }

  /** The term with others in place of some of its variables. */
  public Bits replacing(Map<Bits, Bits> replacements) {
    return this.<Bits>fold((part, operands) -> replacements.getOrDefault(part, part.on(operands)));
  }

  /** The term in SMT-LIB. Parts that are spelled alike are named once. */
  public String text(Function<Bits, String> variables) {
    var text = new StringBuilder();
    Map<String, String> names = new HashMap<>();
    String last =
        this.<String>fold(
            (part, operands) -> {
              if (part.operator == Operator.VARIABLE) {
                return variables.apply(part);
              }
              String spelling = part.operator.text(part, operands);
              String name = "t" + names.size();
              String earlier = names.putIfAbsent(spelling, name);
              if (earlier != null) {
                return earlier;
              }
              text.append("(let ((").append(name).append(' ').append(spelling).append(")) ");
              return name;
            });
    return text + last + ")".repeat(names.size());
  }

  private <T> T fold(BiFunction<Bits, List<T>, T> step) {
    Map<Bits, T> results = new HashMap<>();
    for (Bits part : parts) {
      List<T> operands = new ArrayList<>(part.operands.size());
      part.operands.forEach(operand -> operands.add(requireNonNull(results.get(operand))));
      results.put(part, step.apply(part, operands));
    }
    return requireNonNull(results.get(root));
  }
}
