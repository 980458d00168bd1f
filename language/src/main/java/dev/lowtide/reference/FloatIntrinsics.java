package dev.lowtide.reference;

import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.ir.Operation.FloatOpcode;
import dev.lowtide.ir.Operation.FloatPredicate;
import dev.lowtide.ir.Operation.IntOpcode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What the intrinsics on floats mean. A constrained one goes by the name of its plain twin. */
final class FloatIntrinsics {
  private static final int NAN_CLASSES = 0x003;
  private static final int FINITE_CLASSES = 0x1f8;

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
      case "lround", "llround", "lrint", "llrint" -> {
        var whole = name.endsWith("round") ? FloatFunction.ROUND_AWAY : FloatFunction.ROUND_EVEN;
        // What does not fit gives some number, not poison.
        yield Operations.freeze(
            a, a.toInteger(a.real(whole, Flags.NONE, first), bits, true, false));
      }
      case "is.fpclass", "amdgcn.class" -> a.classify(first, x.get(1));
      case "fcmp", "fcmps" -> a.compareReals(predicate(a), flags, first, x.get(1));
      case "fptrunc.round" -> a.real(rounding(a), flags, bits, x);
      case "amdgcn.frexp.exp" -> {
        // For an infinity or a NaN, SI's instruction gives -1, and LLVM folds it to 0.
        Scalar exponent = member(a, "frexp", false, bits, first);
        Scalar isFinite = a.classify(first, a.constant(32, FINITE_CLASSES));
        yield a.either(exponent, a.select(isFinite, exponent, a.constant(bits, -1)));
      }
      case "amdgcn.div.fixup" -> {
        Scalar fixed = a.integer(FloatIntrinsics::fixQuotient, bits, x);
        Scalar isNan = a.classify(fixed, a.constant(32, NAN_CLASSES));
        yield a.select(isNan, a.real(FloatFunction.ADD, flags, fixed, fixed), fixed);
      }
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
      case "amdgcn.trig.preop" -> TwoOverPi.segment(a, first, x.get(1));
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

  /**
   * The bits of a quotient, a divisor and a dividend. The quotient gets the right sign, and is
   * replaced where the other two alone decide it.
   */
  private static BigInteger fixQuotient(Calculation c) {
    int digits = c.bits() == 64 ? 52 : c.bits() == 32 ? 23 : 10;
    long magnitude = Bits.mask(c.bits() - 1);
    long infinity = magnitude >>> digits << digits;
    long quotient = c.unsigned(0).longValue() & magnitude;
    long divisor = c.unsigned(1).longValue() & magnitude;
    long dividend = c.unsigned(2).longValue() & magnitude;
    long bias = infinity >>> (digits + 1);
    long size;
    if (Math.max(divisor, dividend) > infinity
        || (divisor == dividend && (divisor == 0 || divisor == infinity))) {
      size = magnitude;
    } else if (divisor == 0 || dividend == infinity) {
      size = infinity;
    } else if (dividend == 0
        || divisor == infinity
        || (divisor >>> digits) - (dividend >>> digits) > bias + digits) {
      size = 0;
    } else {
      size = Math.min(quotient, infinity);
    }
    BigInteger sign = c.unsigned(1).xor(c.unsigned(2)).andNot(BigInteger.valueOf(magnitude));
    return sign.or(BigInteger.valueOf(size));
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
