package dev.lowtide.reference;

import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.ir.Operation.FloatOpcode;
import dev.lowtide.ir.Operation.FloatPredicate;
import dev.lowtide.ir.Operation.IntOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What the intrinsics on floats mean. A constrained one goes by the name of its plain twin. */
final class FloatIntrinsics {
  private FloatIntrinsics() {}

  /** Emits one lane, or gives null if {@code name} is none of these. */
  static @Nullable Scalar translate(Assembler a, String name, List<Scalar> x) {
    Flags flags = a.source().operation().flags();
    int bits = a.resultBits();
    FloatFunction function = function(name);
    if (function != null) {
      return a.real(function, flags, bits, x);
    }
    Scalar first = x.getFirst();
    return switch (name) {
      case "ldexp", "amdgcn.ldexp" ->
          a.real(FloatFunction.LDEXP, flags, first, a.toReal(x.get(1), 64, true, Flags.NONE));
      case "powi" ->
          a.real(FloatFunction.POW, flags, first, a.toReal(x.get(1), 64, true, Flags.NONE));
      case "fptosi", "fptoui", "sitofp", "uitofp" ->
          Operations.cast(a, CastOpcode.valueOf(name.toUpperCase(Locale.ROOT)), Flags.NONE, first);
      case "fptosi.sat", "fptoui.sat" -> a.toInteger(first, bits, name.equals("fptosi.sat"), true);
      case "lround", "llround" ->
          a.toInteger(a.real(FloatFunction.ROUND_AWAY, Flags.NONE, first), bits, true, false);
      case "lrint", "llrint" ->
          a.toInteger(a.real(FloatFunction.ROUND_EVEN, Flags.NONE, first), bits, true, false);
      case "is.fpclass", "amdgcn.class" -> a.classify(first, x.get(1));
      case "fcmp", "fcmps" -> a.compareReals(predicate(a), flags, first, x.get(1));
      case "fptrunc.round" -> a.real(rounding(a), flags, bits, x);
      case "amdgcn.frexp.exp" -> member(a, "frexp", false, bits, first);
      case "amdgcn.fmad.ftz" ->
          flush(
              a,
              a.real(
                  FloatFunction.ADD,
                  flags,
                  flush(
                      a,
                      a.real(FloatFunction.MULTIPLY, flags, flush(a, first), flush(a, x.get(1)))),
                  flush(a, x.get(2))));
      case "amdgcn.fmed3" -> median(a, flags, x);
      default -> null;
    };
  }

  /** The first or the second result of {@code frexp}, {@code modf} or {@code sincos}. */
  static Scalar member(Assembler a, String name, boolean first, int secondBits, Scalar operand) {
    Flags flags = a.source().operation().flags();
    return switch (name) {
      case "frexp" ->
          first
              ? a.real(FloatFunction.MANTISSA, flags, operand)
              : a.toInteger(
                  a.real(FloatFunction.EXPONENT, Flags.NONE, operand), secondBits, true, true);
      case "modf" ->
          a.real(first ? FloatFunction.MODF_FRACTION : FloatFunction.TRUNC, flags, operand);
      default -> a.real(first ? FloatFunction.SIN : FloatFunction.COS, flags, operand);
    };
  }

  private static @Nullable FloatFunction function(String name) {
    return switch (name) {
      case "fadd", "fsub", "fmul", "fdiv", "frem" ->
          Operations.function(FloatOpcode.valueOf(name.toUpperCase(Locale.ROOT)));
      case "fma",
          "fmuladd",
          "sqrt",
          "floor",
          "ceil",
          "trunc",
          "minnum",
          "maxnum",
          "minimum",
          "maximum",
          "minimumnum",
          "maximumnum",
          "sin",
          "cos",
          "tan",
          "asin",
          "acos",
          "atan",
          "atan2",
          "sinh",
          "cosh",
          "tanh",
          "exp",
          "exp2",
          "exp10",
          "log",
          "log2",
          "log10",
          "pow" ->
          FloatFunction.valueOf(name.toUpperCase(Locale.ROOT));
      case "fabs" -> FloatFunction.ABSOLUTE;
      case "copysign" -> FloatFunction.COPY_SIGN;
      case "rint", "nearbyint", "roundeven" -> FloatFunction.ROUND_EVEN;
      case "round" -> FloatFunction.ROUND_AWAY;
      case "canonicalize", "fptrunc", "fpext", "convert.to.fp16", "convert.from.fp16" ->
          FloatFunction.CONVERT;
      case "amdgcn.rcp" -> FloatFunction.RECIPROCAL;
      case "amdgcn.sqrt" -> FloatFunction.ROUGH_SQRT;
      case "amdgcn.rsq", "r600.recipsqrt.ieee" -> FloatFunction.RECIPROCAL_SQRT;
      case "amdgcn.rsq.clamp", "r600.recipsqrt.clamped" -> FloatFunction.CLAMPED_RECIPROCAL_SQRT;
      case "amdgcn.fdiv.fast" -> FloatFunction.ROUGH_DIVIDE;
      case "amdgcn.fract" -> FloatFunction.FRACT;
      case "amdgcn.frexp.mant" -> FloatFunction.MANTISSA;
      case "amdgcn.fmul.legacy" -> FloatFunction.LEGACY_MULTIPLY;
      case "amdgcn.sin" -> FloatFunction.SIN_OF_TURNS;
      case "amdgcn.cos" -> FloatFunction.COS_OF_TURNS;
      case "amdgcn.log" -> FloatFunction.ROUGH_LOG2;
      case "amdgcn.exp2" -> FloatFunction.ROUGH_EXP2;
      default -> null;
    };
  }

  /** Flushes a denormal whatever the function's mode is. */
  private static Scalar flush(Assembler a, Scalar value) {
    int classes = FloatClass.NEGATIVE_SUBNORMAL.bit() | FloatClass.POSITIVE_SUBNORMAL.bit();
    Scalar denormal = a.classify(value, a.constant(32, classes));
    return a.select(
        denormal,
        a.real(FloatFunction.COPY_SIGN, Flags.NONE, a.constant(value.bits(), 0), value),
        value);
  }

  /**
   * The middle of three is the least that two of them do not exceed. With a NaN among them, LLVM
   * folds it to the least of all, taken from the left.
   */
  private static Scalar median(Assembler a, Flags flags, List<Scalar> x) {
    Scalar hasNaN = a.constant(1, 0);
    List<Scalar> bounds = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Scalar next = x.get((i + 1) % 3);
      hasNaN =
          a.binary(IntOpcode.OR, hasNaN, a.compareReals(FloatPredicate.UNO, flags, x.get(i), next));
      bounds.add(a.real(FloatFunction.MAXNUM, flags, x.get(i), next));
    }
    BinaryOperator<Scalar> lesser = (p, q) -> a.real(FloatFunction.MINNUM, flags, p, q);
    return a.select(
        hasNaN,
        x.stream().reduce(lesser).orElseThrow(),
        bounds.stream().reduce(lesser).orElseThrow());
  }

  private static FloatPredicate predicate(Assembler a) {
    for (FloatPredicate predicate : FloatPredicate.values()) {
      if (predicate.name().equalsIgnoreCase(metadata(a))) {
        return predicate;
      }
    }
    throw a.unsupported("the comparison '" + metadata(a) + "'");
  }

  private static FloatFunction rounding(Assembler a) {
    return switch (metadata(a)) {
      case "round.tonearest" -> FloatFunction.CONVERT;
      case "round.upward" -> FloatFunction.CONVERT_UP;
      case "round.downward" -> FloatFunction.CONVERT_DOWN;
      case "round.towardzero" -> FloatFunction.CONVERT_TOWARD_ZERO;
      case "round.tonearestaway" -> FloatFunction.CONVERT_AWAY;
      default -> throw a.unsupported("the rounding mode '" + metadata(a) + "'");
    };
  }

  private static String metadata(Assembler a) {
    return ((Call) a.source().operation()).metadata().getFirst();
  }
}
