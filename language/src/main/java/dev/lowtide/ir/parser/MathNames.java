package dev.lowtide.ir.parser;

import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions of C's math library that IR has by another name, as it has {@code sinf}. */
final class MathNames {
  /** The names for each result and parameters: F is the float, I an i32 and L an i64. */
  private static final Map<String, List<String>> NAMES =
      Map.of(
          "FF",
              words(
                  "fabs sqrt floor ceil trunc rint nearbyint round roundeven sin cos tan asin acos"
                      + " atan sinh cosh tanh exp exp2 exp10 log log2 log10"),
          "FFF", words("fmin fmax fminimum fmaximum copysign pow atan2 fmod"),
          "FFFF", words("fma"),
          "FFI", words("ldexp scalbn"),
          "IF", words("lrint lround"),
          "LF", words("lrint lround llrint llround"));

  private static final String REMAINDER = "fmod";

  private static final Map<String, String> RENAMED =
      Map.of(
          "fmin", "minnum",
          "fmax", "maxnum",
          "fminimum", "minimum",
          "fmaximum", "maximum",
          "scalbn", "ldexp");

  private MathNames() {}

  /** The declaration of the intrinsic, if the function has both the name and the types of C's. */
  static Optional<IrFunction> intrinsicFor(IrFunction function) {
    String suffix =
        types(function)
            .distinct()
            .map(type -> type instanceof IrType.FloatType real ? ".f" + real.bits() : "." + type)
            .collect(Collectors.joining());
    return stem(function)
        .filter(name -> !name.equals(REMAINDER))
        .map(name -> "llvm." + RENAMED.getOrDefault(name, name) + suffix)
        .map(
            name ->
                new IrFunction(
                    name, "", function.returnType(), function.parameters(), function.location()));
  }

  /** Whether it is {@code fmod}, which is no intrinsic but the instruction {@code frem}. */
  static boolean isRemainder(IrFunction function) {
    return function.name().startsWith(REMAINDER) && stem(function).isPresent();
  }

  /** The name without the f of a function on floats. */
  private static Optional<String> stem(IrFunction function) {
    boolean isSingle = types(function).anyMatch(IrType.FLOAT::equals);
    Map<IrType, String> letters =
        Map.of(isSingle ? IrType.FLOAT : IrType.DOUBLE, "F", IrType.I32, "I", IrType.I64, "L");
    String shape =
        types(function).map(type -> letters.getOrDefault(type, "?")).collect(Collectors.joining());
    return NAMES.getOrDefault(shape, List.of()).stream()
        .filter(name -> function.name().equals(isSingle ? name + "f" : name))
        .findFirst();
  }

  private static Stream<IrType> types(IrFunction function) {
    return Stream.concat(
        Stream.of(function.returnType()), function.parameters().stream().map(Parameter::type));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
