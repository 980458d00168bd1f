package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.si.isa.Type.B32;
import static dev.lowtide.emulator.si.isa.Type.B64;
import static dev.lowtide.emulator.si.isa.Type.F32;
import static dev.lowtide.emulator.si.isa.Type.F64;
import static dev.lowtide.emulator.si.isa.Type.I64;
import static dev.lowtide.emulator.si.isa.VectorOperation.narrow;
import static dev.lowtide.emulator.si.isa.VectorOperation.wide;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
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
    return isWide
        ? wide(
            B32,
            List.of(F64, F64),
            (a, b, _, _, mode) ->
                compare(condition, Floats.readDouble(a, mode), Floats.readDouble(b, mode)))
        : narrow(
            B32,
            List.of(F32, F32),
            (a, b, _, mode) -> compare(condition, Floats.read(a, mode), Floats.read(b, mode)));
  }

  private static int compare(int condition, double a, double b) {
    int inverted = has(condition, UNORDERED);
    return inverted
        ^ holds(condition ^ inverted, Bits.mask(a < b), Bits.mask(a == b), Bits.mask(a > b));
  }

  private static VectorOperation integers(int condition, boolean isWide, boolean signed) {
    // A condition with two or three outcomes is cheaper as the inverse of the others.
    int inverted = Bits.mask(Integer.bitCount(condition) > 1);
    int outcomes = condition ^ inverted;
    if (isWide) {
      long bias = signed ? 0 : Long.MIN_VALUE;
      Type type = signed ? I64 : B64;
      return wide(
          B32,
          List.of(type, type),
          (a, b, _, _, _) ->
              inverted
                  ^ holds(
                      outcomes,
                      Bits.mask(a + bias < b + bias),
                      Bits.mask(a == b),
                      Bits.mask(a + bias > b + bias)));
    }
    return narrow(
        B32,
        List.of(B32, B32),
        signed
            ? (a, b, _, _) ->
                inverted ^ holds(outcomes, Bits.less(a, b), Bits.equal(a, b), Bits.less(b, a))
            : (a, b, _, _) ->
                inverted ^ holds(outcomes, Bits.below(a, b), Bits.equal(a, b), Bits.below(b, a)));
  }

  private static int holds(int condition, int less, int equal, int greater) {
    return (has(condition, LESS) & less)
        | (has(condition, EQUAL) & equal)
        | (has(condition, GREATER) & greater);
  }

  private static int has(int condition, int outcome) {
    return -(condition & outcome) >> 31;
  }

  private static VectorOperation classes(boolean isWide) {
    return isWide
        ? wide(
            B32,
            List.of(F64, B32),
            (a, b, _, _, _) -> -(b >> classOf(a < 0, a & Long.MAX_VALUE, 52, 0x7ffL << 52) & 1))
        : narrow(
            B32,
            List.of(F32, B32),
            (a, b, _, _) -> -(b >> classOf(a < 0, a & Integer.MAX_VALUE, 23, 0xffL << 23) & 1));
  }

  /**
   * 0 and 1 are the signalling and quiet NaNs. 2 to 9 run from -infinity through the zeros to
   * +infinity.
   */
  private static int classOf(boolean negative, long magnitude, int fractionBits, long infinity) {
    if (magnitude > infinity) {
      return (int) (magnitude >> (fractionBits - 1) & 1);
    }
    int rank =
        magnitude == infinity ? 3 : magnitude >> fractionBits != 0 ? 2 : magnitude != 0 ? 1 : 0;
    return negative ? 5 - rank : 6 + rank;
  }
}
