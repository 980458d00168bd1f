package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.arithmetic.Floats.isNaN;
import static dev.lowtide.emulator.arithmetic.Floats.read;
import static dev.lowtide.emulator.arithmetic.Floats.reciprocal;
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
import static dev.lowtide.emulator.si.isa.VectorOperation.typed;

import dev.lowtide.emulator.arithmetic.Approximations;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.arithmetic.Halves;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.List;
import java.util.function.UnaryOperator;

/** The vector instructions on floats and halves. */
@SuppressWarnings("ImmutableEnumChecker") // Operations are records of stateless functions.
public enum FloatOpcode implements VectorOpcode {
  V_ADD_F32(VOP2 + 0x03, floats((a, b) -> a.plus(b))),
  V_SUB_F32(VOP2 + 0x04, floats((a, b) -> a.minus(b))),
  V_SUBREV_F32(VOP2 + 0x05, floats((a, b) -> b.minus(a))),
  V_MUL_LEGACY_F32(VOP2 + 0x07, floats(Floats::legacyProduct)),
  V_MUL_F32(VOP2 + 0x08, floats((a, b) -> a.times(b))),
  V_MULLIT_F32(
      0x150,
      floats((a, b, c) -> c.gt(0).select(Floats.legacyProduct(a, b), a.like(-Float.MAX_VALUE)))),
  V_MAD_LEGACY_F32(0x140, multiplyAdd(Floats::legacyProduct)),
  V_MAD_F32(0x141, multiplyAdd((a, b) -> a.times(b))),
  V_MAC_LEGACY_F32(VOP2 + 0x06, V_MAD_LEGACY_F32.operation.as(Form.ACCUMULATES)),
  V_MAC_F32(VOP2 + 0x1f, V_MAD_F32.operation.as(Form.ACCUMULATES)),
  V_MADMK_F32(VOP2 + 0x20, V_MAD_F32.operation.as(Form.TIMES_LITERAL)),
  V_MADAK_F32(VOP2 + 0x21, V_MAD_F32.operation.as(Form.PLUS_LITERAL)),
  V_FMA_F32(0x14b, floats((a, b, c) -> a.fma(b, c))),
  V_LDEXP_F32(
      VOP2 + 0x2b, typed(F32, List.of(F32, B32), (a, b, _) -> write(FloatParts.scale(read(a), b)))),

  // On SI these pick one of their operands, and do not flush it.
  V_MIN_LEGACY_F32(VOP2 + 0x0d, floatBits(2, (a, b, _) -> read(a).lt(read(b)).select(a, b))),
  V_MAX_LEGACY_F32(VOP2 + 0x0e, floatBits(2, (a, b, _) -> read(a).ge(read(b)).select(a, b))),
  V_MIN_F32(VOP2 + 0x0f, floatBits(2, (a, b, _) -> min(a, b))),
  V_MAX_F32(VOP2 + 0x10, floatBits(2, (a, b, _) -> max(a, b))),
  V_MIN3_F32(0x151, floatBits(3, (a, b, c) -> min(min(a, b), c))),
  V_MAX3_F32(0x154, floatBits(3, (a, b, c) -> max(max(a, b), c))),
  V_MED3_F32(0x157, floatBits(3, FloatOpcode::median)),

  V_FRACT_F32(VOP1 + 0x20, floats(Floats::fraction)),
  V_TRUNC_F32(VOP1 + 0x21, floats(Floats::truncate)),
  V_CEIL_F32(VOP1 + 0x22, floats(Floats::ceiling)),
  V_RNDNE_F32(VOP1 + 0x23, floats(Floats::roundToEven)),
  V_FLOOR_F32(VOP1 + 0x24, floats(Floats::floor)),
  V_FREXP_EXP_I32_F32(VOP1 + 0x3f, fromFloat(FloatParts::exponent)),
  V_FREXP_MANT_F32(VOP1 + 0x40, floats(FloatParts::mantissa)),

  V_EXP_F32(VOP1 + 0x25, approximately(Approximations::exp2)),
  V_LOG_CLAMP_F32(
      VOP1 + 0x26, approximately(a -> Approximations.log2(a).max(a.like(-Float.MAX_VALUE)))),
  V_LOG_F32(VOP1 + 0x27, approximately(Approximations::log2)),
  V_RCP_CLAMP_F32(VOP1 + 0x28, approximately(a -> Floats.finite(reciprocal(a)))),
  V_RCP_LEGACY_F32(VOP1 + 0x29, approximately(a -> Floats.zeroIfInfinite(reciprocal(a)))),
  V_RCP_F32(VOP1 + 0x2a, approximately(Floats::reciprocal)),
  V_RCP_IFLAG_F32(VOP1 + 0x2b, V_RCP_F32.operation),
  V_RSQ_CLAMP_F32(VOP1 + 0x2c, approximately(a -> Floats.finite(reciprocal(a.sqrt())))),
  V_RSQ_LEGACY_F32(VOP1 + 0x2d, approximately(a -> Floats.zeroIfInfinite(reciprocal(a.sqrt())))),
  V_RSQ_F32(VOP1 + 0x2e, approximately(a -> reciprocal(a.sqrt()))),
  V_SQRT_F32(VOP1 + 0x33, approximately(Expression::sqrt)),
  V_SIN_F32(VOP1 + 0x35, approximately(a -> Approximations.sine(inRange(a)))),
  V_COS_F32(VOP1 + 0x36, approximately(a -> Approximations.cosine(inRange(a)))),

  V_DIV_SCALE_F32(
      0x16d,
      VectorOperation.of(floats(Division.SINGLE::scale))
          .flag((_, b, c) -> Division.SINGLE.scalesQuotient(read(b), read(c)))),
  V_DIV_FMAS_F32(
      0x16f,
      VectorOperation.of(
              floatBits(
                  3,
                  (a, b, c) ->
                      write(Division.SINGLE.finish(a.asFloat(), b.asFloat(), c.asFloat()))))
          .as(Form.READS_VCC)),
  V_DIV_FIXUP_F32(0x15f, floats(Division.SINGLE::fixUp)),

  V_CVT_F32_I32(VOP1 + 0x05, toFloat(a -> a.to(Sort.F32))),
  V_CVT_F32_U32(VOP1 + 0x06, toFloat(a -> Floats.fromUnsigned(a, Sort.F32))),
  V_CVT_U32_F32(VOP1 + 0x07, fromFloat(Floats::toUnsigned)),
  V_CVT_I32_F32(VOP1 + 0x08, fromFloat(a -> a.to(Sort.I32))),
  V_CVT_F16_F32(VOP1 + 0x0a, typed(F16, List.of(F32), (a, _, _) -> Halves.narrow(a))),
  V_CVT_F32_F16(VOP1 + 0x0b, typed(F32, List.of(F16), (a, _, _) -> Halves.widen(a))),
  V_CVT_RPI_I32_F32(VOP1 + 0x0c, typed(B32, List.of(F32), (a, _, _) -> floorToInt(a, 0.5))),
  V_CVT_FLR_I32_F32(VOP1 + 0x0d, typed(B32, List.of(F32), (a, _, _) -> floorToInt(a, 0))),
  V_CVT_OFF_F32_I4(
      VOP1 + 0x0e,
      toFloat(a -> Bits.signExtend(a, 4).to(Sort.F32).over(Expression.of(16).to(Sort.F32)))),
  V_CVT_F32_UBYTE0(VOP1 + 0x11, toFloat(a -> Bits.byteAt(a, 0).to(Sort.F32))),
  V_CVT_F32_UBYTE1(VOP1 + 0x12, toFloat(a -> Bits.byteAt(a, 1).to(Sort.F32))),
  V_CVT_F32_UBYTE2(VOP1 + 0x13, toFloat(a -> Bits.byteAt(a, 2).to(Sort.F32))),
  V_CVT_F32_UBYTE3(VOP1 + 0x14, toFloat(a -> Bits.byteAt(a, 3).to(Sort.F32))),
  V_CVT_PK_U8_F32(
      0x15e,
      typed(
          B32,
          List.of(F32, B32, B32),
          (a, b, c) ->
              Bits.blend(
                  Expression.of(0xff).shl(b.shl(3)),
                  clampAndRound(read(a), 0, 255).shl(b.shl(3)),
                  c))),
  V_CVT_PKACCUM_U8_F32(VOP2 + 0x2c, V_CVT_PK_U8_F32.operation.as(Form.ACCUMULATES)),
  V_CVT_PKNORM_I16_F32(VOP2 + 0x2d, packed(a -> normalize(a, -32767, 32767))),
  V_CVT_PKNORM_U16_F32(VOP2 + 0x2e, packed(a -> normalize(a, 0, 65535))),
  V_CVT_PKRTZ_F16_F32(VOP2 + 0x2f, packed(Halves::toHalfTowardZero)),

  V_CUBEID_F32(
      0x144, floats((x, y, z) -> byMajorAxis(x, y, z, face(x, 0), face(y, 2), face(z, 4)))),
  V_CUBESC_F32(
      0x145, floats((x, y, z) -> byMajorAxis(x, y, z, mirror(x, z.negate()), x, mirror(z, x)))),
  V_CUBETC_F32(
      0x146, floats((x, y, z) -> byMajorAxis(x, y, z, y.negate(), mirror(y, z), y.negate()))),
  V_CUBEMA_F32(0x147, floats((x, y, z) -> byMajorAxis(x, y, z, x, y, z).times(2)));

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

  /** Of the bits of two floats or doubles. */
  static Expression min(Expression a, Expression b) {
    return unlessSignalled(a, b, Floats.minNumber(a.asFloat(), b.asFloat()));
  }

  static Expression max(Expression a, Expression b) {
    return unlessSignalled(a, b, Floats.maxNumber(a.asFloat(), b.asFloat()));
  }

  /** In IEEE mode a signalling NaN wins, and comes out quiet. */
  private static Expression unlessSignalled(Expression a, Expression b, Expression value) {
    Expression quieted = signals(a).or(signals(b)).select(value.like(Double.NaN), value);
    return Mode.has(Mode.IEEE).select(quieted, value).canonical().bits();
  }

  private static Expression signals(Expression bits) {
    return isNaN(bits.asFloat()).and(bits.has(1L << (bits.sort() == Sort.I32 ? 22 : 51)).not());
  }

  private static Expression median(Expression a, Expression b, Expression c) {
    return isNaN(a.asFloat())
        .or(isNaN(b.asFloat()))
        .or(isNaN(c.asFloat()))
        .select(min(min(a, b), c), max(min(a, b), min(max(a, b), c)));
  }

  /** A finite angle beyond 256 turns counts as none. */
  private static Expression inRange(Expression turns) {
    Expression isFinite = turns.abs().lt(turns.like(Double.POSITIVE_INFINITY));
    return turns.abs().gt(256).and(isFinite).select(turns.like(0), turns);
  }

  /** A NaN saturates by its sign. */
  private static Expression floorToInt(Expression bits, double addend) {
    Expression value = read(bits).to(Sort.F64);
    return isNaN(value)
        .select(
            bits.ashr(31).xor(Integer.MAX_VALUE),
            Floats.floor(value.plus(value.like(addend))).to(Sort.I32));
  }

  private static Expression clampAndRound(Expression value, int low, int high) {
    return Floats.roundToEven(value.min(high).max(low)).to(Sort.I32);
  }

  private static Expression normalize(Expression value, int low, int high) {
    return clampAndRound(value.to(Sort.F64).times(high), low, high);
  }

  /** Makes 16 bits of each of two floats. */
  private static Formula packed(UnaryOperator<Expression> narrow) {
    return fromFloats((a, b) -> narrow.apply(a).and(0xffff).or(narrow.apply(b).shl(16)));
  }

  private static Expression face(Expression axis, int positive) {
    return axis.lt(0).select(axis.like(positive + 1), axis.like(positive));
  }

  private static Expression mirror(Expression axis, Expression value) {
    return axis.lt(0).select(value.negate(), value);
  }

  private static Expression byMajorAxis(
      Expression x, Expression y, Expression z, Expression ifX, Expression ifY, Expression ifZ) {
    return z.abs()
        .ge(x.abs())
        .and(z.abs().ge(y.abs()))
        .select(ifZ, y.abs().ge(x.abs()).select(ifY, ifX));
  }
}
