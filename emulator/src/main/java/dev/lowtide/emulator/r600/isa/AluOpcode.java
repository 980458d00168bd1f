package dev.lowtide.emulator.r600.isa;

import static dev.lowtide.emulator.arithmetic.Bits.below;
import static dev.lowtide.emulator.arithmetic.Bits.equal;
import static dev.lowtide.emulator.arithmetic.Bits.less;
import static dev.lowtide.emulator.arithmetic.Bits.low24;
import static dev.lowtide.emulator.arithmetic.Bits.mask;
import static dev.lowtide.emulator.arithmetic.Bits.select;
import static dev.lowtide.emulator.arithmetic.Formula.approximately;
import static dev.lowtide.emulator.arithmetic.Formula.floatBits;
import static dev.lowtide.emulator.arithmetic.Formula.floats;
import static dev.lowtide.emulator.arithmetic.Formula.fromFloat;
import static dev.lowtide.emulator.arithmetic.Formula.fromFloats;
import static dev.lowtide.emulator.arithmetic.Formula.ints;
import static dev.lowtide.emulator.arithmetic.Formula.multiplyAdd;
import static dev.lowtide.emulator.arithmetic.Formula.toFloat;
import static dev.lowtide.emulator.r600.isa.AluOpcode.Units.ANY;
import static dev.lowtide.emulator.r600.isa.AluOpcode.Units.TRANS;
import static dev.lowtide.emulator.r600.isa.AluOpcode.Units.VECTOR;

import dev.lowtide.emulator.arithmetic.Approximations;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import java.util.Optional;

/** The ALU instructions. Float arithmetic always flushes denormals. */
@SuppressWarnings("ImmutableEnumChecker") // Formulas are records of stateless functions.
public enum AluOpcode {
  ADD(0x00, ANY, floats((a, b) -> a + b)),
  MUL(0x01, ANY, floats(Floats::legacyProduct)),
  MUL_IEEE(0x02, ANY, floats((a, b) -> a * b)),
  MAX(0x03, ANY, floats((a, b) -> a >= b ? a : b)),
  MIN(0x04, ANY, floats((a, b) -> a < b ? a : b)),
  MAX_DX10(0x05, ANY, floats(Floats::maxNumber)),
  MIN_DX10(0x06, ANY, floats(Floats::minNumber)),
  SETE(0x08, ANY, floats((a, b) -> a == b ? 1 : 0)),
  SETGT(0x09, ANY, floats((a, b) -> a > b ? 1 : 0)),
  SETGE(0x0a, ANY, floats((a, b) -> a >= b ? 1 : 0)),
  SETNE(0x0b, ANY, floats((a, b) -> a != b ? 1 : 0)),
  SETE_DX10(0x0c, ANY, fromFloats((a, b) -> mask(a == b))),
  SETGT_DX10(0x0d, ANY, fromFloats((a, b) -> mask(a > b))),
  SETGE_DX10(0x0e, ANY, fromFloats((a, b) -> mask(a >= b))),
  SETNE_DX10(0x0f, ANY, fromFloats((a, b) -> mask(a != b))),
  FRACT(0x10, ANY, floats(Floats::fraction)),
  TRUNC(0x11, ANY, floats(a -> Floats.truncate(a))),
  CEIL(0x12, ANY, floats(a -> Math.ceil(a))),
  RNDNE(0x13, ANY, floats(a -> Math.rint(a))),
  FLOOR(0x14, ANY, floats(a -> Math.floor(a))),
  MOV(0x19, ANY, floatBits(1, (a, _, _, _) -> a)),
  NOP(0x1a, ANY, Form.NOTHING, floatBits(0, (_, _, _, _) -> 0)),
  GROUP_BARRIER(0x54, ANY, Form.BARRIER, NOP.formula),
  MOVA_INT(0xcc, VECTOR, Form.SETS_ADDRESS, ints(a -> a)),

  ASHR(0x15, ANY, ints((a, b) -> a >> b)),
  LSHR(0x16, ANY, ints((a, b) -> a >>> b)),
  LSHL(0x17, ANY, ints((a, b) -> a << b)),
  AND_INT(0x30, ANY, ints((a, b) -> a & b)),
  OR_INT(0x31, ANY, ints((a, b) -> a | b)),
  XOR_INT(0x32, ANY, ints((a, b) -> a ^ b)),
  NOT_INT(0x33, ANY, ints(a -> ~a)),
  ADD_INT(0x34, ANY, ints((a, b) -> a + b)),
  SUB_INT(0x35, ANY, ints((a, b) -> a - b)),
  MAX_INT(0x36, ANY, ints((a, b) -> Math.max(a, b))),
  MIN_INT(0x37, ANY, ints((a, b) -> Math.min(a, b))),
  MAX_UINT(0x38, ANY, ints(Bits::maxUnsigned)),
  MIN_UINT(0x39, ANY, ints(Bits::minUnsigned)),
  SETE_INT(0x3a, ANY, ints(Bits::equal)),
  SETGT_INT(0x3b, ANY, ints((a, b) -> less(b, a))),
  SETGE_INT(0x3c, ANY, ints((a, b) -> ~less(a, b))),
  SETNE_INT(0x3d, ANY, ints((a, b) -> ~equal(a, b))),
  SETGT_UINT(0x3e, ANY, ints((a, b) -> below(b, a))),
  SETGE_UINT(0x3f, ANY, ints((a, b) -> ~below(a, b))),
  BFREV_INT(0x51, ANY, ints(Integer::reverse)),
  ADDC_UINT(0x52, ANY, ints((a, b) -> -below(a + b, a))),
  SUBB_UINT(0x53, ANY, ints((a, b) -> -below(a, b))),
  MULLO_INT(0x8f, TRANS, ints((a, b) -> a * b)),
  MULHI_INT(0x90, TRANS, ints(Bits::multiplyHigh)),
  MULLO_UINT(0x91, TRANS, MULLO_INT.formula),
  MULHI_UINT(0x92, TRANS, ints(Bits::multiplyHighUnsigned)),
  RECIP_UINT(0x94, TRANS, ints(a -> Floats.toUnsigned(0x1p32 / Bits.unsigned(a)))),
  BFM_INT(0xa0, VECTOR, ints(Bits::fieldMask)),
  BCNT_INT(0xaa, VECTOR, ints(Integer::bitCount)),
  FFBH_UINT(0xab, VECTOR, ints(Bits::firstHigh)),
  FFBL_INT(0xac, VECTOR, ints(Bits::firstLow)),
  FFBH_INT(0xad, VECTOR, ints(Bits::firstHighSigned)),
  MULHI_UINT24(0xb2, VECTOR, ints((a, b) -> Bits.multiplyHigh(low24(a), low24(b)))),
  MUL_UINT24(0xb5, VECTOR, ints((a, b) -> low24(a) * low24(b))),

  PRED_SETGT_UINT(0x1e, ANY, Form.SETS_PREDICATE, SETGT_UINT.formula),
  PRED_SETGE_UINT(0x1f, ANY, Form.SETS_PREDICATE, SETGE_UINT.formula),
  PRED_SETE(0x20, ANY, Form.SETS_PREDICATE, SETE_DX10.formula),
  PRED_SETGT(0x21, ANY, Form.SETS_PREDICATE, SETGT_DX10.formula),
  PRED_SETGE(0x22, ANY, Form.SETS_PREDICATE, SETGE_DX10.formula),
  PRED_SETNE(0x23, ANY, Form.SETS_PREDICATE, SETNE_DX10.formula),
  PRED_SETE_INT(0x42, ANY, Form.SETS_PREDICATE, SETE_INT.formula),
  PRED_SETGT_INT(0x43, ANY, Form.SETS_PREDICATE, SETGT_INT.formula),
  PRED_SETGE_INT(0x44, ANY, Form.SETS_PREDICATE, SETGE_INT.formula),
  PRED_SETNE_INT(0x45, ANY, Form.SETS_PREDICATE, SETNE_INT.formula),

  // These two round instead of truncating, which is why compilers put a TRUNC first.
  FLT_TO_INT(0x50, ANY, fromFloat(a -> (int) Math.rint(a))),
  FLT_TO_UINT(0x9a, TRANS, fromFloat(a -> Floats.toUnsigned(Math.rint(a)))),
  FLT_TO_INT_RPI(0xb0, VECTOR, fromFloat(a -> (int) Math.floor(a + 0.5))),
  FLT_TO_INT_FLOOR(0xb1, VECTOR, fromFloat(a -> (int) Math.floor(a))),
  INT_TO_FLT(0x9b, TRANS, toFloat(a -> (float) a)),
  UINT_TO_FLT(0x9c, TRANS, toFloat(a -> (float) Bits.unsigned(a))),
  FLT32_TO_FLT16(0xa2, VECTOR, fromFloat(Floats::toHalf)),
  FLT16_TO_FLT32(0xa3, VECTOR, toFloat(Floats::fromHalf)),
  UBYTE0_FLT(0xa4, VECTOR, toFloat(a -> Bits.byteAt(a, 0))),
  UBYTE1_FLT(0xa5, VECTOR, toFloat(a -> Bits.byteAt(a, 1))),
  UBYTE2_FLT(0xa6, VECTOR, toFloat(a -> Bits.byteAt(a, 2))),
  UBYTE3_FLT(0xa7, VECTOR, toFloat(a -> Bits.byteAt(a, 3))),

  EXP_IEEE(0x81, TRANS, approximately(Approximations::exp2)),
  LOG_CLAMPED(0x82, TRANS, approximately(a -> Math.max(Approximations.log2(a), -Float.MAX_VALUE))),
  LOG_IEEE(0x83, TRANS, approximately(Approximations::log2)),
  RECIP_CLAMPED(0x84, TRANS, approximately(a -> Floats.finite(1.0 / a))),
  RECIP_FF(0x85, TRANS, approximately(a -> Floats.zeroIfInfinite(1.0 / a))),
  RECIP_IEEE(0x86, TRANS, approximately(a -> 1.0 / a)),
  RECIPSQRT_CLAMPED(0x87, TRANS, approximately(a -> Floats.finite(1 / Math.sqrt(a)))),
  RECIPSQRT_FF(0x88, TRANS, approximately(a -> Floats.zeroIfInfinite(1 / Math.sqrt(a)))),
  RECIPSQRT_IEEE(0x89, TRANS, approximately(a -> 1 / Math.sqrt(a))),
  SQRT_IEEE(0x8a, TRANS, approximately(Math::sqrt)),
  SIN(0x8d, TRANS, approximately(Approximations::sine)),
  COS(0x8e, TRANS, approximately(Approximations::cosine)),

  DOT4(0xbe, VECTOR, Form.REDUCES, multiplyAdd(Floats::legacyProduct).withArity(2)),
  DOT4_IEEE(0xbf, VECTOR, Form.REDUCES, multiplyAdd((a, b) -> a * b).withArity(2)),
  DOT(0xd0, VECTOR, Form.ACCUMULATES, DOT4.formula),
  DOT_IEEE(0xaf, VECTOR, Form.ACCUMULATES, DOT4_IEEE.formula),
  MBCNT_32HI_INT(
      0xb3,
      VECTOR,
      Form.ACCUMULATES,
      ints((a, lane, _) -> Bits.countBelow(a, lane, 32)).withArity(1)),
  MBCNT_32LO_ACCUM_PREV_INT(
      0xb7,
      VECTOR,
      Form.ACCUMULATES,
      ints((a, lane, sum) -> Bits.countBelow(a, lane, 0) + sum).withArity(1)),
  BCNT_ACCUM_PREV_INT(
      0xb6, VECTOR, Form.ACCUMULATES, ints((a, _, sum) -> Integer.bitCount(a) + sum).withArity(1)),
  SAD_ACCUM_PREV_UINT(
      0xcf,
      VECTOR,
      Form.ACCUMULATES,
      ints((a, b, sum) -> Bits.byteDistance(a, b) + sum).withArity(2)),

  // With three operands an instruction has another encoding, and numbers of its own.
  BFE_UINT(0x04, VECTOR, ints(Bits::extractUnsigned)),
  BFE_INT(0x05, VECTOR, ints(Bits::extractSigned)),
  BFI_INT(0x06, VECTOR, ints(Bits::select)),
  FMA(0x07, VECTOR, floats((a, b, c) -> Floats.fma(a, b, c))),
  LERP_UINT(0x0b, VECTOR, ints(Bits::byteMean)),
  BIT_ALIGN_INT(0x0c, VECTOR, ints(Bits::align)),
  BYTE_ALIGN_INT(0x0d, VECTOR, ints((a, b, c) -> Bits.align(a, b, 8 * c))),
  SAD_ACCUM_UINT(0x0e, VECTOR, ints((a, b, c) -> Bits.byteDistance(a, b) + c)),
  SAD_ACCUM_HI_UINT(0x0f, VECTOR, ints((a, b, c) -> (Bits.byteDistance(a, b) << 16) + c)),
  MULADD_UINT24(0x10, VECTOR, ints((a, b, c) -> low24(a) * low24(b) + c)),
  MULADD(0x14, ANY, DOT4.formula.withArity(3)),
  MULADD_M2(0x15, ANY, floats((a, b, c) -> 2 * legacyMultiplyAdd(a, b, c))),
  MULADD_M4(0x16, ANY, floats((a, b, c) -> 4 * legacyMultiplyAdd(a, b, c))),
  MULADD_D2(0x17, ANY, floats((a, b, c) -> legacyMultiplyAdd(a, b, c) / 2)),
  MULADD_IEEE(0x18, ANY, DOT4_IEEE.formula.withArity(3)),
  // The chosen operand passes untouched, so it may be an integer.
  CNDE(0x19, ANY, floatBits(3, (a, b, c, _) -> select(mask(Floats.read(a, 0) == 0), b, c))),
  CNDGT(0x1a, ANY, floatBits(3, (a, b, c, _) -> select(mask(Floats.read(a, 0) > 0), b, c))),
  CNDGE(0x1b, ANY, floatBits(3, (a, b, c, _) -> select(mask(Floats.read(a, 0) >= 0), b, c))),
  CNDE_INT(0x1c, ANY, ints((a, b, c) -> select(equal(a, 0), b, c))),
  CNDGT_INT(0x1d, ANY, ints((a, b, c) -> select(less(0, a), b, c))),
  CNDGE_INT(0x1e, ANY, ints((a, b, c) -> select(a >> 31, c, b))),
  MUL_LIT(
      0x1f,
      TRANS,
      floats(
          (a, b, c) ->
              c > 0 && b > -Float.MAX_VALUE ? Floats.legacyProduct(a, b) : -Float.MAX_VALUE));

  /** Which of the five ALUs can execute an instruction. */
  public enum Units {
    VECTOR,
    TRANS,
    ANY
  }

  /** What an instruction does beside computing its formula. */
  public enum Form {
    PLAIN,
    /**
     * The formula is a truth value, for the predicate and the exec mask. The result is 0.0 if it
     * holds, else 1.0.
     */
    SETS_PREDICATE,
    /** The result goes to AR.x. */
    SETS_ADDRESS,
    /**
     * The third operand is the result of the next slot up. With one source, the second operand is
     * the lane's number.
     */
    ACCUMULATES,
    /** The same, in all four vector slots, each of which gets the total. */
    REDUCES,
    BARRIER,
    NOTHING
  }

  private static final AluOpcode[] BY_CODE = new AluOpcode[512];

  static {
    for (AluOpcode opcode : values()) {
      BY_CODE[opcode.code + (opcode.hasThreeSources() ? 256 : 0)] = opcode;
    }
  }

  public final int code;
  public final Units units;
  public final Form form;
  public final Formula formula;

  AluOpcode(int code, Units units, Formula formula) {
    this(code, units, Form.PLAIN, formula);
  }

  AluOpcode(int code, Units units, Form form, Formula formula) {
    this.code = code;
    this.units = units;
    this.form = form;
    this.formula = formula;
  }

  /** The instruction with a number below 256. */
  public static Optional<AluOpcode> of(int code, boolean hasThreeSources) {
    return Optional.ofNullable(BY_CODE[code + (hasThreeSources ? 256 : 0)]);
  }

  public boolean hasThreeSources() {
    return formula.arity() == 3;
  }

  /** The name that LLVM prints. */
  public String mnemonic() {
    return this == MUL ? "MUL NON-IEEE" : this == MULHI_UINT ? "MULHI" : name();
  }

  private static float legacyMultiplyAdd(float a, float b, float c) {
    return Floats.flush(Floats.flush(Floats.legacyProduct(a, b)) + c);
  }
}
