package dev.lowtide.emulator.r600.isa;

import static dev.lowtide.emulator.arithmetic.Bits.low24;
import static dev.lowtide.emulator.arithmetic.Bits.mask;
import static dev.lowtide.emulator.arithmetic.Floats.readFlushed;
import static dev.lowtide.emulator.arithmetic.Floats.reciprocal;
import static dev.lowtide.emulator.arithmetic.Formula.approximately;
import static dev.lowtide.emulator.arithmetic.Formula.floatBits;
import static dev.lowtide.emulator.arithmetic.Formula.floats;
import static dev.lowtide.emulator.arithmetic.Formula.fromFloat;
import static dev.lowtide.emulator.arithmetic.Formula.fromFloats;
import static dev.lowtide.emulator.arithmetic.Formula.ints;
import static dev.lowtide.emulator.arithmetic.Formula.multiplyAdd;
import static dev.lowtide.emulator.arithmetic.Formula.toFloat;
import static dev.lowtide.emulator.expression.Sort.F32;
import static dev.lowtide.emulator.expression.Sort.F64;
import static dev.lowtide.emulator.expression.Sort.I32;
import static dev.lowtide.emulator.r600.isa.AluOpcode.Units.ANY;
import static dev.lowtide.emulator.r600.isa.AluOpcode.Units.TRANS;
import static dev.lowtide.emulator.r600.isa.AluOpcode.Units.VECTOR;

import dev.lowtide.emulator.arithmetic.Approximations;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.arithmetic.Halves;
import dev.lowtide.emulator.expression.Expression;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** The ALU instructions. Float arithmetic always flushes denormals. */
@SuppressWarnings("ImmutableEnumChecker") // Formulas are records of stateless functions.
public enum AluOpcode {
  ADD(0x00, ANY, floats((a, b) -> a.plus(b))),
  MUL(0x01, ANY, floats(Floats::legacyProduct)),
  MUL_IEEE(0x02, ANY, floats((a, b) -> a.times(b))),
  MAX(0x03, ANY, floats((a, b) -> a.ge(b).select(a, b))),
  MIN(0x04, ANY, floats((a, b) -> a.lt(b).select(a, b))),
  MAX_DX10(0x05, ANY, floats(Floats::maxNumber)),
  MIN_DX10(0x06, ANY, floats(Floats::minNumber)),
  SETE(0x08, ANY, oneIf((a, b) -> a.eq(b))),
  SETGT(0x09, ANY, oneIf((a, b) -> a.gt(b))),
  SETGE(0x0a, ANY, oneIf((a, b) -> a.ge(b))),
  SETNE(0x0b, ANY, oneIf((a, b) -> a.ne(b))),
  SETE_DX10(0x0c, ANY, fromFloats((a, b) -> mask(a.eq(b)))),
  SETGT_DX10(0x0d, ANY, fromFloats((a, b) -> mask(a.gt(b)))),
  SETGE_DX10(0x0e, ANY, fromFloats((a, b) -> mask(a.ge(b)))),
  SETNE_DX10(0x0f, ANY, fromFloats((a, b) -> mask(a.ne(b)))),
  FRACT(0x10, ANY, floats(Floats::fraction)),
  TRUNC(0x11, ANY, floats(Floats::truncate)),
  CEIL(0x12, ANY, floats(Floats::ceiling)),
  RNDNE(0x13, ANY, floats(Floats::roundToEven)),
  FLOOR(0x14, ANY, floats(Floats::floor)),
  MOV(0x19, ANY, floatBits(1, (a, _, _) -> a)),
  NOP(0x1a, ANY, Form.NOTHING, floatBits(0, (_, _, _) -> Expression.ZERO)),
  GROUP_BARRIER(0x54, ANY, Form.BARRIER, NOP.formula),
  MOVA_INT(0xcc, VECTOR, Form.SETS_ADDRESS, ints(a -> a)),

  ASHR(0x15, ANY, ints((a, b) -> a.ashr(b))),
  LSHR(0x16, ANY, ints((a, b) -> a.lshr(b))),
  LSHL(0x17, ANY, ints((a, b) -> a.shl(b))),
  AND_INT(0x30, ANY, ints((a, b) -> a.and(b))),
  OR_INT(0x31, ANY, ints((a, b) -> a.or(b))),
  XOR_INT(0x32, ANY, ints((a, b) -> a.xor(b))),
  NOT_INT(0x33, ANY, ints(a -> a.not())),
  ADD_INT(0x34, ANY, ints((a, b) -> a.plus(b))),
  SUB_INT(0x35, ANY, ints((a, b) -> a.minus(b))),
  MAX_INT(0x36, ANY, ints((a, b) -> a.max(b))),
  MIN_INT(0x37, ANY, ints((a, b) -> a.min(b))),
  MAX_UINT(0x38, ANY, ints(Bits::maxUnsigned)),
  MIN_UINT(0x39, ANY, ints(Bits::minUnsigned)),
  SETE_INT(0x3a, ANY, ints((a, b) -> mask(a.eq(b)))),
  SETGT_INT(0x3b, ANY, ints((a, b) -> mask(a.gt(b)))),
  SETGE_INT(0x3c, ANY, ints((a, b) -> mask(a.ge(b)))),
  SETNE_INT(0x3d, ANY, ints((a, b) -> mask(a.ne(b)))),
  SETGT_UINT(0x3e, ANY, ints((a, b) -> mask(b.below(a)))),
  SETGE_UINT(0x3f, ANY, ints((a, b) -> mask(a.below(b).not()))),
  BFREV_INT(0x51, ANY, ints(Bits::reverse)),
  ADDC_UINT(0x52, ANY, ints((a, b) -> a.plus(b).below(a).select(1, 0))),
  SUBB_UINT(0x53, ANY, ints((a, b) -> a.below(b).select(1, 0))),
  MULLO_INT(0x8f, TRANS, ints((a, b) -> a.times(b))),
  MULHI_INT(0x90, TRANS, ints(Bits::timesHighSigned)),
  MULLO_UINT(0x91, TRANS, MULLO_INT.formula),
  MULHI_UINT(0x92, TRANS, ints((a, b) -> a.timesHigh(b))),
  RECIP_UINT(
      0x94,
      TRANS,
      ints(a -> Floats.toUnsigned(reciprocal(Floats.fromUnsigned(a, F64)).times(1L << 32)))),
  BFM_INT(0xa0, VECTOR, ints(Bits::fieldMask)),
  BCNT_INT(0xaa, VECTOR, ints(a -> a.bitCount())),
  FFBH_UINT(0xab, VECTOR, ints(Bits::firstHigh)),
  FFBL_INT(0xac, VECTOR, ints(Bits::firstLow)),
  FFBH_INT(0xad, VECTOR, ints(Bits::firstHighSigned)),
  MULHI_UINT24(0xb2, VECTOR, ints((a, b) -> low24(a).timesHigh(low24(b)))),
  MUL_UINT24(0xb5, VECTOR, ints((a, b) -> low24(a).times(low24(b)))),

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
  FLT_TO_INT(0x50, ANY, fromFloat(a -> Floats.roundToEven(a).to(I32))),
  FLT_TO_UINT(0x9a, TRANS, fromFloat(a -> Floats.toUnsigned(Floats.roundToEven(a)))),
  FLT_TO_INT_RPI(
      0xb0, VECTOR, fromFloat(a -> Floats.floor(a.to(F64).plus(a.like(0.5).to(F64))).to(I32))),
  FLT_TO_INT_FLOOR(0xb1, VECTOR, fromFloat(a -> Floats.floor(a).to(I32))),
  INT_TO_FLT(0x9b, TRANS, toFloat(a -> a.to(F32))),
  UINT_TO_FLT(0x9c, TRANS, toFloat(a -> Floats.fromUnsigned(a, F32))),
  FLT32_TO_FLT16(0xa2, VECTOR, fromFloat(Halves::toHalf)),
  FLT16_TO_FLT32(0xa3, VECTOR, toFloat(a -> Halves.fromHalf(a).canonical())),
  UBYTE0_FLT(0xa4, VECTOR, toFloat(a -> Bits.byteAt(a, 0).to(F32))),
  UBYTE1_FLT(0xa5, VECTOR, toFloat(a -> Bits.byteAt(a, 1).to(F32))),
  UBYTE2_FLT(0xa6, VECTOR, toFloat(a -> Bits.byteAt(a, 2).to(F32))),
  UBYTE3_FLT(0xa7, VECTOR, toFloat(a -> Bits.byteAt(a, 3).to(F32))),

  EXP_IEEE(0x81, TRANS, approximately(Approximations::exp2)),
  LOG_CLAMPED(
      0x82, TRANS, approximately(a -> Approximations.log2(a).max(a.like(-Float.MAX_VALUE)))),
  LOG_IEEE(0x83, TRANS, approximately(Approximations::log2)),
  RECIP_CLAMPED(0x84, TRANS, approximately(a -> Floats.finite(reciprocal(a)))),
  RECIP_FF(0x85, TRANS, approximately(a -> Floats.zeroIfInfinite(reciprocal(a)))),
  RECIP_IEEE(0x86, TRANS, approximately(Floats::reciprocal)),
  RECIPSQRT_CLAMPED(0x87, TRANS, approximately(a -> Floats.finite(reciprocal(a.sqrt())))),
  RECIPSQRT_FF(0x88, TRANS, approximately(a -> Floats.zeroIfInfinite(reciprocal(a.sqrt())))),
  RECIPSQRT_IEEE(0x89, TRANS, approximately(a -> reciprocal(a.sqrt()))),
  SQRT_IEEE(0x8a, TRANS, approximately(Expression::sqrt)),
  SIN(0x8d, TRANS, approximately(Approximations::sine)),
  COS(0x8e, TRANS, approximately(Approximations::cosine)),

  DOT4(0xbe, VECTOR, Form.REDUCES, multiplyAdd(Floats::legacyProduct).withArity(2)),
  DOT4_IEEE(0xbf, VECTOR, Form.REDUCES, multiplyAdd((a, b) -> a.times(b)).withArity(2)),
  DOT(0xd0, VECTOR, Form.ACCUMULATES, DOT4.formula),
  DOT_IEEE(0xaf, VECTOR, Form.ACCUMULATES, DOT4_IEEE.formula),
  MBCNT_32HI_INT(0xb3, VECTOR, Form.ACCUMULATES, ints(a -> Bits.countBelow(a, 32))),
  MBCNT_32LO_ACCUM_PREV_INT(
      0xb7,
      VECTOR,
      Form.ACCUMULATES,
      ints((a, _, sum) -> Bits.countBelow(a, 0).plus(sum)).withArity(1)),
  BCNT_ACCUM_PREV_INT(
      0xb6, VECTOR, Form.ACCUMULATES, ints((a, _, sum) -> a.bitCount().plus(sum)).withArity(1)),
  SAD_ACCUM_PREV_UINT(
      0xcf,
      VECTOR,
      Form.ACCUMULATES,
      ints((a, b, sum) -> Bits.byteDistance(a, b).plus(sum)).withArity(2)),

  // With three operands an instruction has another encoding, and numbers of its own.
  BFE_UINT(0x04, VECTOR, ints(Bits::extractUnsigned)),
  BFE_INT(0x05, VECTOR, ints(Bits::extractSigned)),
  BFI_INT(0x06, VECTOR, ints(Bits::blend)),
  FMA(0x07, VECTOR, floats((a, b, c) -> a.fma(b, c))),
  LERP_UINT(0x0b, VECTOR, ints(Bits::byteMean)),
  BIT_ALIGN_INT(0x0c, VECTOR, ints(Bits::align)),
  BYTE_ALIGN_INT(0x0d, VECTOR, ints((a, b, c) -> Bits.align(a, b, c.shl(3)))),
  SAD_ACCUM_UINT(0x0e, VECTOR, ints((a, b, c) -> Bits.byteDistance(a, b).plus(c))),
  SAD_ACCUM_HI_UINT(0x0f, VECTOR, ints((a, b, c) -> Bits.byteDistance(a, b).shl(16).plus(c))),
  MULADD_UINT24(0x10, VECTOR, ints((a, b, c) -> low24(a).times(low24(b)).plus(c))),
  MULADD(0x14, ANY, DOT4.formula.withArity(3)),
  MULADD_M2(0x15, ANY, scaledMultiplyAdd(1)),
  MULADD_M4(0x16, ANY, scaledMultiplyAdd(2)),
  MULADD_D2(0x17, ANY, scaledMultiplyAdd(3)),
  MULADD_IEEE(0x18, ANY, DOT4_IEEE.formula.withArity(3)),
  // The chosen operand passes untouched, so it may be an integer.
  CNDE(0x19, ANY, floatBits(3, (a, b, c) -> readFlushed(a).eq(0).select(b, c))),
  CNDGT(0x1a, ANY, floatBits(3, (a, b, c) -> readFlushed(a).gt(0).select(b, c))),
  CNDGE(0x1b, ANY, floatBits(3, (a, b, c) -> readFlushed(a).ge(0).select(b, c))),
  CNDE_INT(0x1c, ANY, ints((a, b, c) -> a.eq(0).select(b, c))),
  CNDGT_INT(0x1d, ANY, ints((a, b, c) -> a.gt(0).select(b, c))),
  CNDGE_INT(0x1e, ANY, ints((a, b, c) -> a.ge(0).select(b, c))),
  MUL_LIT(
      0x1f,
      TRANS,
      floats(
          (a, b, c) ->
              c.gt(0)
                  .and(b.gt(b.like(-Float.MAX_VALUE)))
                  .select(Floats.legacyProduct(a, b), b.like(-Float.MAX_VALUE))));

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
     * The formula is all ones or zero, for the predicate and the exec mask. The result is 0.0 if it
     * holds, else 1.0.
     */
    SETS_PREDICATE,
    /** The result goes to AR.x. */
    SETS_ADDRESS,
    /** The third operand is the result of the next slot up. */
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

  /** A comparison that gives 1.0 or 0.0. */
  private static Formula oneIf(BinaryOperator<Expression> test) {
    return floatBits(
        2, (a, b, _) -> test.apply(readFlushed(a), readFlushed(b)).select(Floats.ONE, 0));
  }

  private static Formula scaledMultiplyAdd(int modifier) {
    return floats(
        (a, b, c) ->
            Floats.scaleOutput(Floats.legacyProduct(a, b).flush().plus(c).flush(), modifier));
  }
}
