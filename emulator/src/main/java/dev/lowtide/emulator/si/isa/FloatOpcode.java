package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.arithmetic.Floats.read;
import static dev.lowtide.emulator.arithmetic.Floats.write;
import static dev.lowtide.emulator.arithmetic.Formula.approximately;
import static dev.lowtide.emulator.arithmetic.Formula.floatBits;
import static dev.lowtide.emulator.arithmetic.Formula.floats;
import static dev.lowtide.emulator.arithmetic.Formula.fromFloat;
import static dev.lowtide.emulator.arithmetic.Formula.fromFloats;
import static dev.lowtide.emulator.arithmetic.Formula.multiplyAdd;
import static dev.lowtide.emulator.arithmetic.Formula.toFloat;
import static dev.lowtide.emulator.si.isa.Type.B32;
import static dev.lowtide.emulator.si.isa.Type.F16;
import static dev.lowtide.emulator.si.isa.Type.F32;
import static dev.lowtide.emulator.si.isa.VectorOperation.narrow;
import static dev.lowtide.emulator.si.isa.VectorOperation.wide;

import dev.lowtide.emulator.arithmetic.Approximations;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.List;

/** The vector instructions on floats and halves. */
@SuppressWarnings("ImmutableEnumChecker") // Operations are records of stateless functions.
public enum FloatOpcode implements VectorOpcode {
  V_ADD_F32(VOP2 + 0x03, floats((a, b) -> a + b)),
  V_SUB_F32(VOP2 + 0x04, floats((a, b) -> a - b)),
  V_SUBREV_F32(VOP2 + 0x05, floats((a, b) -> b - a)),
  V_MUL_LEGACY_F32(VOP2 + 0x07, floats(Floats::legacyProduct)),
  V_MUL_F32(VOP2 + 0x08, floats((a, b) -> a * b)),
  V_MULLIT_F32(0x150, floats((a, b, c) -> c > 0 ? Floats.legacyProduct(a, b) : -Float.MAX_VALUE)),
  V_MAD_LEGACY_F32(0x140, multiplyAdd(Floats::legacyProduct)),
  V_MAD_F32(0x141, multiplyAdd((a, b) -> a * b)),
  V_MAC_LEGACY_F32(VOP2 + 0x06, V_MAD_LEGACY_F32.operation.as(Form.ACCUMULATES)),
  V_MAC_F32(VOP2 + 0x1f, V_MAD_F32.operation.as(Form.ACCUMULATES)),
  V_MADMK_F32(VOP2 + 0x20, V_MAD_F32.operation.as(Form.TIMES_LITERAL)),
  V_MADAK_F32(VOP2 + 0x21, V_MAD_F32.operation.as(Form.PLUS_LITERAL)),
  V_FMA_F32(0x14b, floats((a, b, c) -> Floats.fma(a, b, c))),
  V_LDEXP_F32(
      VOP2 + 0x2b,
      narrow(
          F32,
          List.of(F32, B32),
          (a, b, _, mode) -> write((float) Floats.scale(read(a, mode), b), mode))),

  // On SI these pick one of their operands, and do not flush it.
  V_MIN_LEGACY_F32(
      VOP2 + 0x0d, floatBits(2, (a, b, _, mode) -> read(a, mode) < read(b, mode) ? a : b)),
  V_MAX_LEGACY_F32(
      VOP2 + 0x0e, floatBits(2, (a, b, _, mode) -> read(a, mode) >= read(b, mode) ? a : b)),
  V_MIN_F32(VOP2 + 0x0f, floatBits(2, (a, b, _, mode) -> min(a, b, mode))),
  V_MAX_F32(VOP2 + 0x10, floatBits(2, (a, b, _, mode) -> max(a, b, mode))),
  V_MIN3_F32(0x151, floatBits(3, (a, b, c, mode) -> min(min(a, b, mode), c, mode))),
  V_MAX3_F32(0x154, floatBits(3, (a, b, c, mode) -> max(max(a, b, mode), c, mode))),
  V_MED3_F32(0x157, floatBits(3, FloatOpcode::median)),

  V_FRACT_F32(VOP1 + 0x20, floats(Floats::fraction)),
  V_TRUNC_F32(VOP1 + 0x21, floats(a -> Floats.truncate(a))),
  V_CEIL_F32(VOP1 + 0x22, floats(a -> Math.ceil(a))),
  V_RNDNE_F32(VOP1 + 0x23, floats(a -> Math.rint(a))),
  V_FLOOR_F32(VOP1 + 0x24, floats(a -> Math.floor(a))),
  V_FREXP_EXP_I32_F32(VOP1 + 0x3f, fromFloat(FloatParts::exponent)),
  V_FREXP_MANT_F32(VOP1 + 0x40, floats(a -> FloatParts.mantissa(a))),

  V_EXP_F32(VOP1 + 0x25, approximately(Approximations::exp2)),
  V_LOG_CLAMP_F32(
      VOP1 + 0x26, approximately(a -> Math.max(Approximations.log2(a), -Float.MAX_VALUE))),
  V_LOG_F32(VOP1 + 0x27, approximately(Approximations::log2)),
  V_RCP_CLAMP_F32(VOP1 + 0x28, approximately(a -> Floats.finite(1.0 / a))),
  V_RCP_LEGACY_F32(VOP1 + 0x29, approximately(a -> Floats.zeroIfInfinite(1.0 / a))),
  V_RCP_F32(VOP1 + 0x2a, approximately(a -> 1.0 / a)),
  V_RCP_IFLAG_F32(VOP1 + 0x2b, V_RCP_F32.operation),
  V_RSQ_CLAMP_F32(VOP1 + 0x2c, approximately(a -> Floats.finite(1 / Math.sqrt(a)))),
  V_RSQ_LEGACY_F32(VOP1 + 0x2d, approximately(a -> Floats.zeroIfInfinite(1 / Math.sqrt(a)))),
  V_RSQ_F32(VOP1 + 0x2e, approximately(a -> 1 / Math.sqrt(a))),
  V_SQRT_F32(VOP1 + 0x33, approximately(Math::sqrt)),
  V_SIN_F32(VOP1 + 0x35, approximately(a -> Approximations.sine(inRange(a)))),
  V_COS_F32(VOP1 + 0x36, approximately(a -> Approximations.cosine(inRange(a)))),

  V_DIV_SCALE_F32(
      0x16d,
      VectorOperation.of(floats((a, b, c) -> (float) Division.SINGLE.scale(a, b, c)))
          .flag(
              (Computation.Narrow)
                  (_, b, c, mode) ->
                      Bits.mask(Division.SINGLE.scalesQuotient(read(b, mode), read(c, mode))))),
  V_DIV_FMAS_F32(
      0x16f,
      wide(
              F32,
              List.of(F32, F32, F32),
              (a, b, c, scaled, mode) ->
                  write(
                      (float)
                          Division.SINGLE.finish(
                              exactly((int) a), exactly((int) b), exactly((int) c), scaled != 0),
                      mode))
          .as(Form.READS_VCC)),
  V_DIV_FIXUP_F32(0x15f, floats((a, b, c) -> (float) Division.SINGLE.fixUp(a, b, c))),

  V_CVT_F32_I32(VOP1 + 0x05, toFloat(a -> (float) a)),
  V_CVT_F32_U32(VOP1 + 0x06, toFloat(a -> (float) Bits.unsigned(a))),
  V_CVT_U32_F32(VOP1 + 0x07, fromFloat(Floats::toUnsigned)),
  V_CVT_I32_F32(VOP1 + 0x08, fromFloat(a -> (int) a)),
  V_CVT_F16_F32(
      VOP1 + 0x0a, narrow(F16, List.of(F32), (a, _, _, mode) -> Floats.narrowToHalf(a, mode))),
  V_CVT_F32_F16(
      VOP1 + 0x0b, narrow(F32, List.of(F16), (a, _, _, mode) -> Floats.widenHalf(a, mode))),
  V_CVT_RPI_I32_F32(VOP1 + 0x0c, fromFloat(a -> floorToInt(a, 0.5))),
  V_CVT_FLR_I32_F32(VOP1 + 0x0d, fromFloat(a -> floorToInt(a, 0))),
  V_CVT_OFF_F32_I4(VOP1 + 0x0e, toFloat(a -> (a << 28 >> 28) / 16f)),
  V_CVT_F32_UBYTE0(VOP1 + 0x11, toFloat(a -> Bits.byteAt(a, 0))),
  V_CVT_F32_UBYTE1(VOP1 + 0x12, toFloat(a -> Bits.byteAt(a, 1))),
  V_CVT_F32_UBYTE2(VOP1 + 0x13, toFloat(a -> Bits.byteAt(a, 2))),
  V_CVT_F32_UBYTE3(VOP1 + 0x14, toFloat(a -> Bits.byteAt(a, 3))),
  V_CVT_PK_U8_F32(
      0x15e,
      narrow(
          B32,
          List.of(F32, B32, B32),
          (a, b, c, mode) ->
              Bits.select(0xff << (8 * b), clampAndRound(read(a, mode), 0, 255) << (8 * b), c))),
  V_CVT_PKACCUM_U8_F32(VOP2 + 0x2c, V_CVT_PK_U8_F32.operation.as(Form.ACCUMULATES)),
  V_CVT_PKNORM_I16_F32(
      VOP2 + 0x2d,
      fromFloats(
          (a, b) -> (normalize(a, -32767, 32767) & 0xffff) | normalize(b, -32767, 32767) << 16)),
  V_CVT_PKNORM_U16_F32(
      VOP2 + 0x2e, fromFloats((a, b) -> normalize(a, 0, 65535) | normalize(b, 0, 65535) << 16)),
  V_CVT_PKRTZ_F16_F32(
      VOP2 + 0x2f,
      fromFloats((a, b) -> Floats.toHalfTowardZero(a) | Floats.toHalfTowardZero(b) << 16)),

  V_CUBEID_F32(
      0x144,
      floats((x, y, z) -> byMajorAxis(x, y, z, x < 0 ? 1 : 0, y < 0 ? 3 : 2, z < 0 ? 5 : 4))),
  V_CUBESC_F32(0x145, floats((x, y, z) -> byMajorAxis(x, y, z, x < 0 ? z : -z, x, z < 0 ? -x : x))),
  V_CUBETC_F32(0x146, floats((x, y, z) -> byMajorAxis(x, y, z, -y, y < 0 ? -z : z, -y))),
  V_CUBEMA_F32(0x147, floats((x, y, z) -> 2 * byMajorAxis(x, y, z, x, y, z)));

  private static final int QUIET = 1 << 22;

  private final int code;
  private final VectorOperation operation;

  FloatOpcode(int code, VectorOperation operation) {
    this.code = code;
    this.operation = operation;
  }

  FloatOpcode(int code, Formula formula) {
    this(code, VectorOperation.of(formula));
  }

  @Override
  public int code() {
    return code;
  }

  @Override
  public VectorOperation operation() {
    return operation;
  }

  private static float exactly(int bits) {
    return Float.intBitsToFloat(bits);
  }

  /** In IEEE mode a signalling NaN wins, and comes out quiet. */
  private static boolean signals(int bits, int mode) {
    return (mode & Mode.IEEE) != 0 && Float.isNaN(exactly(bits)) && (bits & QUIET) == 0;
  }

  private static int min(int a, int b, int mode) {
    return Float.floatToIntBits(
        signals(a, mode) || signals(b, mode)
            ? Float.NaN
            : Floats.minNumber(exactly(a), exactly(b)));
  }

  private static int max(int a, int b, int mode) {
    return Float.floatToIntBits(
        signals(a, mode) || signals(b, mode)
            ? Float.NaN
            : Floats.maxNumber(exactly(a), exactly(b)));
  }

  private static int median(int a, int b, int c, int mode) {
    if (Float.isNaN(exactly(a)) || Float.isNaN(exactly(b)) || Float.isNaN(exactly(c))) {
      return min(min(a, b, mode), c, mode);
    }
    return max(min(a, b, mode), min(max(a, b, mode), c, mode), mode);
  }

  /** A finite angle beyond 256 turns counts as none. */
  private static float inRange(float turns) {
    return Math.abs(turns) > 256 && Float.isFinite(turns) ? 0 : turns;
  }

  /** A NaN saturates by its sign. */
  private static int floorToInt(float value, double addend) {
    return Float.isNaN(value)
        ? Integer.MAX_VALUE ^ (Float.floatToRawIntBits(value) >> 31)
        : (int) Math.floor(value + addend);
  }

  private static int clampAndRound(double value, int low, int high) {
    return (int) Math.rint(Math.max(low, Math.min(value, high)));
  }

  private static int normalize(double value, int low, int high) {
    return clampAndRound(value * high, low, high);
  }

  private static float byMajorAxis(float x, float y, float z, float ifX, float ifY, float ifZ) {
    return Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)
        ? ifZ
        : Math.abs(y) >= Math.abs(x) ? ifY : ifX;
  }
}
