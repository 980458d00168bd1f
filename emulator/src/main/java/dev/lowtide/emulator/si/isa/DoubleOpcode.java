package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.arithmetic.Floats.readDouble;
import static dev.lowtide.emulator.arithmetic.Floats.writeDouble;
import static dev.lowtide.emulator.si.isa.Type.B32;
import static dev.lowtide.emulator.si.isa.Type.F32;
import static dev.lowtide.emulator.si.isa.Type.F64;
import static dev.lowtide.emulator.si.isa.VectorOperation.doubles;
import static dev.lowtide.emulator.si.isa.VectorOperation.wide;

import dev.lowtide.emulator.arithmetic.Approximations;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** The vector instructions on doubles. */
@SuppressWarnings("ImmutableEnumChecker") // Operations are records of stateless functions.
public enum DoubleOpcode implements VectorOpcode {
  V_ADD_F64(0x164, doubles((a, b) -> a + b)),
  V_MUL_F64(0x165, doubles((a, b) -> a * b)),
  V_MIN_F64(0x166, wide(F64, List.of(F64, F64), (a, b, _, _, mode) -> extreme(a, b, mode, true))),
  V_MAX_F64(0x167, wide(F64, List.of(F64, F64), (a, b, _, _, mode) -> extreme(a, b, mode, false))),
  V_FMA_F64(0x14c, ternary((a, b, c, _) -> Floats.fma(a, b, c))),
  V_LDEXP_F64(
      0x168,
      wide(
          F64,
          List.of(F64, B32),
          (a, b, _, _, mode) -> writeDouble(Floats.scale(readDouble(a, mode), (int) b), mode))),
  V_FRACT_F64(VOP1 + 0x3e, unary(a -> a - Math.floor(a))),
  V_FREXP_EXP_I32_F64(
      VOP1 + 0x3c,
      wide(B32, List.of(F64), (a, _, _, _, mode) -> FloatParts.exponent(readDouble(a, mode)))),
  V_FREXP_MANT_F64(VOP1 + 0x3d, unary(FloatParts::mantissa)),
  V_TRIG_PREOP_F64(
      0x174,
      wide(
          F64,
          List.of(F64, B32),
          (a, b, _, _, mode) ->
              writeDouble(FloatParts.twoOverPi(readDouble(a, mode), (int) b & 31), mode))),

  V_RCP_F64(VOP1 + 0x2f, approximately(a -> 1 / a)),
  V_RCP_CLAMP_F64(VOP1 + 0x30, approximately(a -> finite(1 / a))),
  V_RSQ_F64(VOP1 + 0x31, approximately(a -> 1 / Math.sqrt(a))),
  V_RSQ_CLAMP_F64(VOP1 + 0x32, approximately(a -> finite(1 / Math.sqrt(a)))),
  V_SQRT_F64(VOP1 + 0x34, approximately(Math::sqrt)),

  V_DIV_SCALE_F64(
      0x16e,
      ternary((a, b, c, _) -> Division.DOUBLE.scale(a, b, c))
          .flag(
              (Computation.Wide)
                  (_, b, c, _, mode) ->
                      Bits.mask(
                          Division.DOUBLE.scalesQuotient(
                              readDouble(b, mode), readDouble(c, mode))))),
  V_DIV_FMAS_F64(
      0x170,
      ternary((a, b, c, scaled) -> Division.DOUBLE.finish(a, b, c, scaled)).as(Form.READS_VCC)),
  V_DIV_FIXUP_F64(0x160, ternary((a, b, c, _) -> Division.DOUBLE.fixUp(a, b, c))),

  V_CVT_I32_F64(
      VOP1 + 0x03, wide(B32, List.of(F64), (a, _, _, _, mode) -> (int) readDouble(a, mode))),
  V_CVT_U32_F64(
      VOP1 + 0x15,
      wide(B32, List.of(F64), (a, _, _, _, mode) -> Floats.toUnsigned(readDouble(a, mode)))),
  V_CVT_F64_I32(
      VOP1 + 0x04, wide(F64, List.of(B32), (a, _, _, _, mode) -> writeDouble((int) a, mode))),
  V_CVT_F64_U32(
      VOP1 + 0x16, wide(F64, List.of(B32), (a, _, _, _, mode) -> writeDouble((double) a, mode))),
  V_CVT_F32_F64(
      VOP1 + 0x0f,
      wide(
          F32,
          List.of(F64),
          (a, _, _, _, mode) -> Floats.write((float) readDouble(a, mode), mode))),
  V_CVT_F64_F32(
      VOP1 + 0x10,
      wide(F64, List.of(F32), (a, _, _, _, mode) -> writeDouble(Floats.read((int) a, mode), mode)));

  private static final long QUIET = 1L << 51;

  private interface Ternary {
    double apply(double a, double b, double c, boolean flag);
  }

  private final int code;
  private final VectorOperation operation;

  DoubleOpcode(int code, VectorOperation operation) {
    this.code = code;
    this.operation = operation;
  }

  @Override
  public int code() {
    return code;
  }

  @Override
  public VectorOperation operation() {
    return operation;
  }

  private static VectorOperation unary(DoubleUnaryOperator f) {
    return wide(
        F64,
        List.of(F64),
        (a, _, _, _, mode) -> writeDouble(f.applyAsDouble(readDouble(a, mode)), mode));
  }

  private static VectorOperation approximately(DoubleUnaryOperator f) {
    return wide(
        F64,
        List.of(F64),
        (a, _, _, _, mode) ->
            writeDouble(
                Approximations.roundDouble(f.applyAsDouble(readDouble(a, mode)), mode), mode));
  }

  private static VectorOperation ternary(Ternary f) {
    return wide(
        F64,
        List.of(F64, F64, F64),
        (a, b, c, flag, mode) ->
            writeDouble(
                f.apply(readDouble(a, mode), readDouble(b, mode), readDouble(c, mode), flag != 0),
                mode));
  }

  private static double finite(double value) {
    return Math.max(-Double.MAX_VALUE, Math.min(value, Double.MAX_VALUE));
  }

  /** A NaN loses to a number, unless it signals in IEEE mode. */
  private static long extreme(long aBits, long bBits, int mode, boolean smallest) {
    double a = Double.longBitsToDouble(aBits);
    double b = Double.longBitsToDouble(bBits);
    boolean signals =
        (Double.isNaN(a) && (aBits & QUIET) == 0) || (Double.isNaN(b) && (bBits & QUIET) == 0);
    if (signals && (mode & Mode.IEEE) != 0) {
      return Double.doubleToLongBits(Double.NaN);
    }
    return Double.doubleToLongBits(
        Double.isNaN(a) ? b : Double.isNaN(b) ? a : smallest ? Math.min(a, b) : Math.max(a, b));
  }
}
