package dev.lowtide.ir.parser;

import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The functions of C's math library that are intrinsics by another name, as {@code sinf} is. */
final class MathNames {
  /** By the number of parameters, less one. */
  private static final List<Set<String>> NAMES =
      List.of(
          Set.of(
              "fabs",
              "sqrt",
              "floor",
              "ceil",
              "trunc",
              "rint",
              "nearbyint",
              "round",
              "roundeven",
              "sin",
              "cos",
              "tan",
              "asin",
              "acos",
              "atan",
              "sinh",
              "cosh",
              "tanh",
              "exp",
              "exp2",
              "exp10",
              "log",
              "log2",
              "log10"),
          Set.of("fmin", "fmax", "copysign", "pow", "atan2"),
          Set.of("fma"));

  private static final Map<String, String> RENAMED = Map.of("fmin", "minnum", "fmax", "maxnum");

  private MathNames() {}

  /** The declaration of the intrinsic, if the function has both the name and the types of C's. */
  static Optional<IrFunction> intrinsicFor(IrFunction function) {
    IrType type = function.returnType();
    int count = function.parameters().size();
    boolean isSingle = type.equals(IrType.FLOAT) && function.name().endsWith("f");
    if (!(isSingle || type.equals(IrType.DOUBLE))
        || count < 1
        || count > NAMES.size()
        || !function.parameters().stream().allMatch(parameter -> parameter.type().equals(type))) {
      return Optional.empty();
    }
    return Optional.of(function.name().substring(0, function.name().length() - (isSingle ? 1 : 0)))
        .filter(NAMES.get(count - 1)::contains)
        .map(name -> "llvm." + RENAMED.getOrDefault(name, name) + (isSingle ? ".f32" : ".f64"))
        .map(name -> new IrFunction(name, "", type, function.parameters(), function.location()));
  }
}
