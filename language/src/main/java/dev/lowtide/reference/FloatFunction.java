package dev.lowtide.reference;

import static dev.lowtide.reference.FloatFields.exponent;
import static dev.lowtide.reference.FloatFields.mantissa;
import static dev.lowtide.reference.FloatFields.truncate;

/** The functions from floats to a float, each computed in doubles and rounded by its caller. */
enum FloatFunction {
  ADD(Kind.EXACT),
  SUBTRACT(Kind.EXACT),
  MULTIPLY(Kind.EXACT),
  DIVIDE(Kind.EXACT),
  FMA(Kind.EXACT),
  FMULADD(Kind.EXACT),
  SQRT(Kind.EXACT),
  CONVERT(Kind.EXACT),
  FLOOR(Kind.EXACT),
  CEIL(Kind.EXACT),
  TRUNC(Kind.EXACT),
  ROUND_EVEN(Kind.EXACT),
  ROUND_AWAY(Kind.EXACT),
  LDEXP(Kind.EXACT),
  CONVERT_UP(Kind.EXACT),
  CONVERT_DOWN(Kind.EXACT),
  CONVERT_TOWARD_ZERO(Kind.EXACT),
  CONVERT_AWAY(Kind.EXACT),
  REMAINDER(Kind.STEPPED),
  FRACT(Kind.STEPPED),
  MODF_FRACTION(Kind.STEPPED),
  MANTISSA(Kind.STEPPED),
  EXPONENT(Kind.STEPPED),
  LEGACY_MULTIPLY(Kind.STEPPED),
  NEGATE(Kind.SIGN),
  ABSOLUTE(Kind.SIGN),
  COPY_SIGN(Kind.SIGN),
  KEEP(Kind.SIGN),
  MINNUM(Kind.CHOICE),
  MAXNUM(Kind.CHOICE),
  MINIMUM(Kind.CHOICE),
  MAXIMUM(Kind.CHOICE),
  MINIMUMNUM(Kind.CHOICE),
  MAXIMUMNUM(Kind.CHOICE),
  SIN(Kind.APPROXIMATE),
  COS(Kind.APPROXIMATE),
  TAN(Kind.APPROXIMATE),
  ASIN(Kind.APPROXIMATE),
  ACOS(Kind.APPROXIMATE),
  ATAN(Kind.APPROXIMATE),
  ATAN2(Kind.APPROXIMATE),
  SINH(Kind.APPROXIMATE),
  COSH(Kind.APPROXIMATE),
  TANH(Kind.APPROXIMATE),
  EXP(Kind.APPROXIMATE),
  EXP2(Kind.APPROXIMATE),
  EXP10(Kind.APPROXIMATE),
  LOG(Kind.APPROXIMATE),
  LOG2(Kind.APPROXIMATE),
  LOG10(Kind.APPROXIMATE),
  POW(Kind.APPROXIMATE),
  SIN_OF_TURNS(Kind.APPROXIMATE),
  COS_OF_TURNS(Kind.APPROXIMATE),
  RECIPROCAL(Kind.APPROXIMATE),
  ROUGH_DIVIDE(Kind.APPROXIMATE),
  ROUGH_SQRT(Kind.APPROXIMATE),
  ROUGH_LOG2(Kind.APPROXIMATE),
  ROUGH_EXP2(Kind.APPROXIMATE),
  RECIPROCAL_SQRT(Kind.APPROXIMATE),
  CLAMPED_RECIPROCAL_SQRT(Kind.APPROXIMATE);

  /** How a function bears on what is left open. */
  enum Kind {
    /** Correctly rounded, and monotone in each operand on each side of zero. */
    EXACT,
    /** Correctly rounded, but not monotone. */
    STEPPED,
    /** Changes only the sign bit: it neither flushes nor touches a NaN's payload. */
    SIGN,
    /** Gives one of its operands. */
    CHOICE,
    /** IR states no accuracy. */
    APPROXIMATE
  }

  private final Kind kind;

  FloatFunction(Kind kind) {
    this.kind = kind;
  }

  Kind kind() {
    return kind;
  }

  /** Whether this names an instruction that flushes a float's denormals in every mode. */
  boolean isRoughInstruction() {
    return switch (this) {
      case RECIPROCAL,
          ROUGH_SQRT,
          ROUGH_LOG2,
          ROUGH_EXP2,
          RECIPROCAL_SQRT,
          CLAMPED_RECIPROCAL_SQRT ->
          true;
      default -> false;
    };
  }

  /**
   * The result before it is rounded to {@code format}. Rounding twice does no harm to the basic
   * operations, since a double has more than twice the digits of a float.
   */
  double apply(FloatFormat format, double a, double b, double c) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case FMA, FMULADD -> format.fusedMultiplyAdd(a, b, c);
      default -> rarer(format, a, b);
    };
  }

  private double rarer(FloatFormat format, double a, double b) {
    return switch (this) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, FMA, FMULADD -> throw new AssertionError(this);
      case SQRT, ROUGH_SQRT -> Math.sqrt(a);
      case CONVERT, KEEP -> a;
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case TRUNC -> truncate(a);
      case ROUND_EVEN -> Math.rint(a);
      case ROUND_AWAY -> roundAway(a);
      case LDEXP -> scale(a, (int) Math.clamp(b, -5000, 5000));
      case CONVERT_UP, CONVERT_DOWN, CONVERT_TOWARD_ZERO, CONVERT_AWAY -> convert(format, a);
      case REMAINDER -> a % b;
      case FRACT -> fraction(format, a);
      case MODF_FRACTION -> Math.copySign(Double.isInfinite(a) ? 0 : a - truncate(a), a);
      case MANTISSA -> mantissa(a);
      case EXPONENT -> exponent(a);
      case LEGACY_MULTIPLY -> a == 0 || b == 0 ? 0 : a * b;
      case NEGATE -> -a;
      case ABSOLUTE -> Math.abs(a);
      case COPY_SIGN -> Math.copySign(a, b);
      case MINNUM, MINIMUMNUM -> earlier(a, b);
      case MAXNUM, MAXIMUMNUM -> -earlier(-a, -b);
      case MINIMUM -> Math.min(a, b);
      case MAXIMUM -> Math.max(a, b);
      case SIN -> StrictMath.sin(a);
      case COS -> StrictMath.cos(a);
      case TAN -> StrictMath.tan(a);
      case ASIN -> StrictMath.asin(a);
      case ACOS -> StrictMath.acos(a);
      case ATAN -> StrictMath.atan(a);
      case ATAN2 -> StrictMath.atan2(a, b);
      case SINH -> StrictMath.sinh(a);
      case COSH -> StrictMath.cosh(a);
      case TANH -> StrictMath.tanh(a);
      case EXP -> StrictMath.exp(a);
      case EXP2, ROUGH_EXP2 -> StrictMath.pow(2, a);
      case EXP10 -> StrictMath.pow(10, a);
      case LOG -> StrictMath.log(a);
      case LOG2, ROUGH_LOG2 ->
          a == Math.scalb(1.0, exponent(a) - 1)
              ? exponent(a) - 1
              : StrictMath.log(a) / StrictMath.log(2);
      case LOG10 -> StrictMath.log10(a);
      // C gives 1 for these, where Java gives NaN.
      case POW -> a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : StrictMath.pow(a, b);
      case SIN_OF_TURNS -> StrictMath.sin(a % 1 * 2 * Math.PI);
      case COS_OF_TURNS -> StrictMath.cos(a % 1 * 2 * Math.PI);
      case RECIPROCAL -> 1 / a;
      case ROUGH_DIVIDE -> a / b;
      case RECIPROCAL_SQRT -> 1 / Math.sqrt(a);
      case CLAMPED_RECIPROCAL_SQRT -> a == 0 ? Math.copySign(largest(format), a) : 1 / Math.sqrt(a);
    };
  }

  /** In IEEE 754's total order, with every NaN last: so a NaN is chosen only among NaNs. */
  private static double earlier(double a, double b) {
    return Double.compare(a, b) <= 0 ? a : b;
  }

  /** OpenCL's {@code fract}: the value modulo 1. What would round to 1 is the float before it. */
  private static double fraction(FloatFormat format, double value) {
    double remainder = value % 1;
    double modulus = remainder < 0 ? remainder + 1 : Math.abs(remainder);
    return format.round(modulus) == 1 ? 1 - format.ulp(0.5) : modulus;
  }

  private static double roundAway(double value) {
    double whole = truncate(value);
    return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
  }

  /** Scales with one rounding, which {@link Math#scalb} does not promise of a denormal result. */
  private static double scale(double value, int by) {
    int target = exponent(value) + by;
    return target > -1000
        ? Math.scalb(value, by)
        : Math.scalb(value, Math.max(target, -1100) + 200 - exponent(value)) * 0x1p-200;
  }

  private static double largest(FloatFormat format) {
    return format.decode(format.encode(Double.POSITIVE_INFINITY) - 1);
  }

  /** Rounds in a stated direction, by counting in units of the last place. */
  private double convert(FloatFormat format, double value) {
    if (!Double.isFinite(value)) {
      return value;
    }
    boolean outwards = this == CONVERT_AWAY || this == (value > 0 ? CONVERT_UP : CONVERT_DOWN);
    double ulp = format.ulp(value);
    double units = Math.abs(value) / ulp;
    double magnitude =
        this == CONVERT_AWAY
            ? roundAway(units) * ulp
            : outwards
                ? Math.ceil(units) * ulp
                : Math.min(Math.floor(units) * ulp, largest(format));
    return Math.copySign(magnitude, value);
  }
}
