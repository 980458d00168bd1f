package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.arithmetic.Floats.read;
import static dev.lowtide.emulator.si.isa.Type.B32;
import static dev.lowtide.emulator.si.isa.Type.B64;
import static dev.lowtide.emulator.si.isa.Type.F32;
import static dev.lowtide.emulator.si.isa.Type.F64;
import static dev.lowtide.emulator.si.isa.Type.I64;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The vector comparisons. Their numbers are regular: the low bits say for which of less, equal,
 * greater and unordered the result is true, bit 4 whether it goes to exec too, and the high bits
 * the type.
 */
public record CompareOpcode(String name, int code, VectorOperation operation)
    implements VectorOpcode {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final int UNORDERED = 8;

  private static final List<String> FLOAT_CONDITIONS =
      List.of(
          "F", "LT", "EQ", "LE", "GT", "LG", "GE", "O", "U", "NGE", "NLG", "NGT", "NLE", "NEQ",
          "NLT", "TRU");
  private static final List<String> INTEGER_CONDITIONS =
      List.of("F", "LT", "EQ", "LE", "GT", "NE", "GE", "T");
  private static final Map<Integer, CompareOpcode> KNOWN = new ConcurrentHashMap<>();

  /** The comparison with a number below 256, if there is one. */
  public static Optional<VectorOpcode> of(int code) {
    boolean exists = code < 0x80 || (code & 15) < 8 || ((code & 15) == 8 && code < 0xc0);
    return exists
        ? Optional.of(KNOWN.computeIfAbsent(code, CompareOpcode::create))
        : Optional.empty();
  }

  private static CompareOpcode create(int code) {
    int condition = code & 15;
    boolean isWide = (code & 0x20) != 0;
    boolean toExec = (code & 0x10) != 0;
    String name;
    VectorOperation operation;
    if (code < 0x80) {
      name = FLOAT_CONDITIONS.get(condition) + "_F";
      operation = floats(condition, isWide);
    } else if (condition == 8) {
      name = "CLASS_F";
      operation = classes(isWide);
    } else {
      name = INTEGER_CONDITIONS.get(condition) + (code < 0xc0 ? "_I" : "_U");
      operation = integers(condition, isWide, code < 0xc0);
    }
    return new CompareOpcode(
        "V_CMP" + (code >> 6 == 1 ? "S" : "") + (toExec ? "X_" : "_") + name + (isWide ? 64 : 32),
        code,
        operation.as(toExec ? Form.COMPARES_TO_EXEC : Form.COMPARES));
  }

  private static VectorOperation floats(int condition, boolean isWide) {
    Type type = isWide ? F64 : F32;
    return VectorOperation.typed(
        B32,
        List.of(type, type),
        (a, b, _) ->
            (condition & UNORDERED) == 0
                ? ordered(condition, read(a), read(b))
                : ordered(~condition, read(a), read(b)).not());
  }

  private static Expression ordered(int condition, Expression a, Expression b) {
    return switch (condition & 7) {
      case LESS | EQUAL -> a.le(b);
      case GREATER | EQUAL -> a.ge(b);
      default -> holds(condition, a.lt(b), a.eq(b), a.gt(b));
    };
  }

  private static VectorOperation integers(int condition, boolean isWide, boolean signed) {
    Type type = !isWide ? B32 : signed ? I64 : B64;
    // A condition with two or three outcomes is cheaper as the inverse of the others.
    int inverted = Integer.bitCount(condition) > 1 ? -1 : 0;
    return VectorOperation.typed(
        B32,
        List.of(type, type),
        (a, b, _) ->
            holds(
                    condition ^ inverted,
                    signed ? a.lt(b) : a.below(b),
                    a.eq(b),
                    signed ? b.lt(a) : b.below(a))
                .xor(inverted));
  }

  private static Expression holds(
      int condition, Expression less, Expression equal, Expression greater) {
    return less.and(has(condition, LESS))
        .or(equal.and(has(condition, EQUAL)))
        .or(greater.and(has(condition, GREATER)));
  }

  private static int has(int condition, int outcome) {
    return (condition & outcome) != 0 ? -1 : 0;
  }

  private static VectorOperation classes(boolean isWide) {
    return VectorOperation.typed(
        B32,
        List.of(isWide ? F64 : F32, B32),
        (a, b, _) -> b.lshr(classOf(a, isWide ? 52 : 23)).has(1));
  }

  /**
   * 0 and 1 are the signalling and quiet NaNs. 2 to 9 run from -infinity through the zeros to
   * +infinity.
   */
  private static Expression classOf(Expression bits, int fractionBits) {
    long sign = bits.sort().signBit();
    long infinity = ~sign & -1L << fractionBits;
    Expression magnitude = bits.and(~sign);
    Expression rank =
        magnitude
            .lt(1L << fractionBits)
            .select(magnitude.eq(0).select(0, 1), magnitude.eq(infinity).select(3, 2));
    return magnitude
        .gt(infinity)
        .select(
            bits.has(1L << (fractionBits - 1)).select(1, 0),
            bits.lt(0).select(Expression.of(5).minus(rank), rank.plus(6)));
  }
}
