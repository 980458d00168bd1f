package dev.lowtide.term;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The question whether a truth can hold, in SMT-LIB. Parts that are spelled alike are named once.
 */
public final class Script {
  /** How much the solver is told of float arithmetic. */
  public enum Floats {
    /** Only that equal operands give equal results. What cannot hold so, never holds. */
    OPAQUE,
    EXACT
  }

  private final Floats floats;
  private final Set<Bits> bound;
  private final Set<Bits> dependOnBound = new HashSet<>();
  private final List<Bits> unknowns = new ArrayList<>();
  private final StringBuilder declarations = new StringBuilder();
  private final StringBuilder quantified = new StringBuilder();
  private final Map<String, String> definitions = new LinkedHashMap<>();
  private final Map<Object, String> functions = new HashMap<>();
  private final Map<Bits, String> asFloats = new HashMap<>();
  private final Set<String> claims = new LinkedHashSet<>();

  /** Seeks values of the other variables for which the truth holds whatever {@code bound} are. */
  public Script(Formula truth, List<Bits> bound, Floats floats) {
    this.floats = floats;
    this.bound = Set.copyOf(bound);
    claims.add("(= #b1 " + truth.<String>fold(this::name) + ")");
  }

  /** The variables whose values a model gives. The one at index 3 is called {@code v3}. */
  public List<Bits> unknowns() {
    return unknowns;
  }

  /** Whether it has nothing but bit-vectors, and no quantifier. */
  public boolean isPlain() {
    return functions.isEmpty() && quantified.isEmpty();
  }

  public String text() {
    var body = new StringBuilder();
    definitions.forEach((spelling, name) -> body.append("(let ((" + name + " " + spelling + ")) "));
    body.append("(and true ").append(String.join(" ", claims)).append(')');
    body.repeat(')', definitions.size());
    var names = new StringBuilder();
    for (int index = 0; index < unknowns.size(); index++) {
      names.append(" v").append(index);
    }
    return (asFloats.isEmpty() ? "" : "(set-option :fp-exp true)")
        + "(set-logic %s%sBV%s)"
            .formatted(
                quantified.isEmpty() ? "QF_" : "",
                functions.isEmpty() ? "" : "UF",
                asFloats.isEmpty() ? "" : "FP")
        + declarations
        + (quantified.isEmpty()
            ? "(assert " + body + ")"
            : "(assert (forall (" + quantified + ") " + body + "))")
        + "(check-sat)"
        + (names.isEmpty() ? "" : "(get-value (" + names + "))");
  }

  private String name(Bits part, List<String> operands) {
    if (bound.contains(part) || part.operands.stream().anyMatch(dependOnBound::contains)) {
      dependOnBound.add(part);
    }
    return switch (part.operator) {
      case Operator.VARIABLE -> dependOnBound.contains(part) ? quantify(part) : declare(part);
      case Operator operator -> define(operator.text(part, operands));
      case Table table -> entry(table, part, operands);
      case FloatOperation operation ->
          floats == Floats.EXACT
              ? exact(operation, part, operands)
              : opaque(operation, part, operands);
    };
  }

  private static String sort(Bits term) {
    return "(_ BitVec " + term.width() + ")";
  }

  private String quantify(Bits variable) {
    String name = "b" + dependOnBound.size();
    quantified.append("(" + name + " " + sort(variable) + ")");
    return name;
  }

  private String declare(Bits variable) {
    String name = "v" + unknowns.size();
    unknowns.add(variable);
    declarations.append("(declare-const " + name + " " + sort(variable) + ")");
    return name;
  }

  private String define(String spelling) {
    return definitions.computeIfAbsent(spelling, _ -> "t" + definitions.size());
  }

  private String call(Object function, String takes, Bits result, List<String> arguments) {
    String name = functions.get(function);
    if (name == null) {
      name = "f" + functions.size();
      functions.put(function, name);
      declarations.append("(declare-fun " + name + " (" + takes + ") " + sort(result) + ")");
    }
    return define("(" + name + " " + String.join(" ", arguments) + ")");
  }

  private static String operandSorts(Bits part) {
    return part.operands.stream().map(Script::sort).collect(Collectors.joining(" "));
  }

  private String entry(Table table, Bits part, List<String> operands) {
    String name = call(table, operandSorts(part), part, operands);
    if (!dependOnBound.contains(part)) {
      claims.add("(= " + declare(part) + " " + name + ")");
    }
    return name;
  }

  private String opaque(FloatOperation operation, Bits part, List<String> operands) {
    List<String> arguments = new ArrayList<>(operands);
    if (operation.commutes()) {
      String x = operands.get(0);
      String y = operands.get(1);
      arguments.set(0, "(ite (bvult %1$s %2$s) %1$s %2$s)".formatted(x, y));
      arguments.set(1, "(ite (bvult %1$s %2$s) %2$s %1$s)".formatted(x, y));
    }
    String takes = operandSorts(part);
    return call(List.of(operation, takes), takes, part, arguments);
  }

  /** SMT-LIB cannot give the bits of a float, so they are a function whose inverse is stated. */
  private String exact(FloatOperation operation, Bits part, List<String> operands) {
    List<String> numbers = new ArrayList<>(operands);
    for (int index = 0; index < numbers.size() && operation.takesFloats(); index++) {
      Bits operand = part.operands.get(index);
      numbers.set(
          index,
          operand.operator instanceof FloatOperation before && before.to().equals(operation.from())
              ? requireNonNull(asFloats.get(operand))
              : asFloat(operation.from(), operands.get(index)));
    }
    FloatSort format = operation.to();
    String number = define(operation.text(numbers));
    asFloats.put(part, number);
    String bits = call(format, "(_ FloatingPoint " + format.indices() + ")", part, List.of(number));
    claims.add("(= " + asFloat(format, bits) + " " + number + ")");
    String nan = Operator.CONSTANT.text(format.quietNan(), List.of());
    return define("(ite (fp.isNaN " + number + ") " + nan + " " + bits + ")");
  }

  private static String asFloat(FloatSort format, String bits) {
    return "((_ to_fp " + format.indices() + ") " + bits + ")";
  }
}
