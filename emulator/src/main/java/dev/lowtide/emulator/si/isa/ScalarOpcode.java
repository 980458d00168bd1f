package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.si.isa.ScalarFormat.SOP1;
import static dev.lowtide.emulator.si.isa.ScalarFormat.SOP2;
import static dev.lowtide.emulator.si.isa.ScalarFormat.SOPC;
import static dev.lowtide.emulator.si.isa.ScalarFormat.SOPK;
import static dev.lowtide.emulator.si.isa.ScalarOperation.binary;
import static dev.lowtide.emulator.si.isa.ScalarOperation.compare;
import static dev.lowtide.emulator.si.isa.ScalarOperation.logic;
import static dev.lowtide.emulator.si.isa.ScalarOperation.unary;
import static dev.lowtide.emulator.si.isa.ScalarOperation.withScc;
import static dev.lowtide.emulator.si.isa.Type.B32;
import static dev.lowtide.emulator.si.isa.Type.B64;
import static dev.lowtide.emulator.si.isa.Type.I64;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.si.isa.ScalarOperation.Form;
import java.util.List;

/** The scalar ALU. An SOPK instruction's last operand is its 16-bit constant, sign-extended. */
@SuppressWarnings("ImmutableEnumChecker") // Operations are records of stateless functions.
public enum ScalarOpcode implements Opcode {
  S_ADD_U32(SOP2, 0, binary(B32, (a, b) -> a.plus(b)).flag((a, b, _) -> a.plus(b).below(a))),
  S_SUB_U32(SOP2, 1, binary(B32, (a, b) -> a.minus(b)).flag((a, b, _) -> a.below(b))),
  S_ADD_I32(
      SOP2, 2, binary(B32, (a, b) -> a.plus(b)).flag((a, b, _) -> a.plus(b).lt(a).xor(b.lt(0)))),
  S_SUB_I32(
      SOP2, 3, binary(B32, (a, b) -> a.minus(b)).flag((a, b, _) -> a.minus(b).gt(a).xor(b.lt(0)))),
  S_ADDC_U32(
      SOP2, 4, withScc(B32, (a, b, scc) -> a.plus(b).plus(scc.select(1, 0))).flag(Bits::carry)),
  S_SUBB_U32(
      SOP2, 5, withScc(B32, (a, b, scc) -> a.minus(b).minus(scc.select(1, 0))).flag(Bits::borrow)),
  S_MIN_I32(SOP2, 6, binary(B32, (a, b) -> a.min(b)).flag((a, b, _) -> a.lt(b))),
  S_MIN_U32(SOP2, 7, binary(B32, Bits::minUnsigned).flag((a, b, _) -> a.below(b))),
  S_MAX_I32(SOP2, 8, binary(B32, (a, b) -> a.max(b)).flag((a, b, _) -> a.gt(b))),
  S_MAX_U32(SOP2, 9, binary(B32, Bits::maxUnsigned).flag((a, b, _) -> b.below(a))),
  S_CSELECT_B32(SOP2, 10, withScc(B32, (a, b, scc) -> scc.select(a, b))),
  S_CSELECT_B64(SOP2, 11, withScc(B64, (a, b, scc) -> scc.select(a, b))),
  S_AND_B32(SOP2, 14, logic(B32, (a, b) -> a.and(b))),
  S_AND_B64(SOP2, 15, logic(B64, (a, b) -> a.and(b))),
  S_OR_B32(SOP2, 16, logic(B32, (a, b) -> a.or(b))),
  S_OR_B64(SOP2, 17, logic(B64, (a, b) -> a.or(b))),
  S_XOR_B32(SOP2, 18, logic(B32, (a, b) -> a.xor(b))),
  S_XOR_B64(SOP2, 19, logic(B64, (a, b) -> a.xor(b))),
  S_ANDN2_B32(SOP2, 20, logic(B32, (a, b) -> a.and(b.not()))),
  S_ANDN2_B64(SOP2, 21, logic(B64, (a, b) -> a.and(b.not()))),
  S_ORN2_B32(SOP2, 22, logic(B32, (a, b) -> a.or(b.not()))),
  S_ORN2_B64(SOP2, 23, logic(B64, (a, b) -> a.or(b.not()))),
  S_NAND_B32(SOP2, 24, logic(B32, (a, b) -> a.and(b).not())),
  S_NAND_B64(SOP2, 25, logic(B64, (a, b) -> a.and(b).not())),
  S_NOR_B32(SOP2, 26, logic(B32, (a, b) -> a.or(b).not())),
  S_NOR_B64(SOP2, 27, logic(B64, (a, b) -> a.or(b).not())),
  S_XNOR_B32(SOP2, 28, logic(B32, (a, b) -> a.xor(b).not())),
  S_XNOR_B64(SOP2, 29, logic(B64, (a, b) -> a.xor(b).not())),
  S_LSHL_B32(SOP2, 30, logic(B32, (a, b) -> a.shl(b))),
  S_LSHL_B64(SOP2, 31, binary(B64, B32, (a, b) -> a.shl(b)).flagNonZero()),
  S_LSHR_B32(SOP2, 32, logic(B32, (a, b) -> a.lshr(b))),
  S_LSHR_B64(SOP2, 33, binary(B64, B32, (a, b) -> a.lshr(b)).flagNonZero()),
  S_ASHR_I32(SOP2, 34, logic(B32, (a, b) -> a.ashr(b))),
  S_ASHR_I64(SOP2, 35, binary(I64, B32, (a, b) -> a.ashr(b)).flagNonZero()),
  S_BFM_B32(SOP2, 36, binary(B32, Bits::fieldMask)),
  S_BFM_B64(
      SOP2,
      37,
      new ScalarOperation(
          B64,
          List.of(B32, B32),
          Form.PLAIN,
          (a, b, _) -> Expression.ofLong(1).shl(a).minus(1).shl(b),
          null)),
  S_MUL_I32(SOP2, 38, binary(B32, (a, b) -> a.times(b))),
  S_BFE_U32(SOP2, 39, logic(B32, (a, b) -> field(a.lshr(b), b, false))),
  S_BFE_I32(SOP2, 40, logic(B32, (a, b) -> field(a.ashr(b), b, true))),
  S_BFE_U64(SOP2, 41, binary(B64, B32, (a, b) -> field(a.lshr(b), b, false)).flagNonZero()),
  S_BFE_I64(SOP2, 42, binary(I64, B32, (a, b) -> field(a.ashr(b), b, true)).flagNonZero()),
  S_ABSDIFF_I32(SOP2, 44, logic(B32, (a, b) -> a.minus(b).abs())),

  S_MOV_B32(SOP1, 3, unary(B32, B32, a -> a)),
  S_MOV_B64(SOP1, 4, unary(B64, B64, a -> a)),
  S_CMOV_B32(SOP1, 5, withScc(B32, (old, a, scc) -> scc.select(a, old)).as(Form.UPDATES_IF_SCC)),
  S_CMOV_B64(SOP1, 6, withScc(B64, (old, a, scc) -> scc.select(a, old)).as(Form.UPDATES_IF_SCC)),
  S_NOT_B32(SOP1, 7, unary(B32, B32, a -> a.not()).flagNonZero()),
  S_NOT_B64(SOP1, 8, unary(B64, B64, a -> a.not()).flagNonZero()),
  S_WQM_B32(SOP1, 9, unary(B32, B32, a -> busyQuads(a).times(15)).flagNonZero()),
  S_WQM_B64(SOP1, 10, unary(B64, B64, a -> busyQuads(a).times(15)).flagNonZero()),
  S_BREV_B32(SOP1, 11, unary(B32, B32, Bits::reverse)),
  S_BREV_B64(SOP1, 12, unary(B64, B64, Bits::reverse)),
  S_BCNT0_I32_B32(SOP1, 13, unary(B32, B32, a -> a.not().bitCount()).flagNonZero()),
  S_BCNT0_I32_B64(SOP1, 14, unary(B32, B64, a -> a.not().bitCount().low()).flagNonZero()),
  S_BCNT1_I32_B32(SOP1, 15, unary(B32, B32, a -> a.bitCount()).flagNonZero()),
  S_BCNT1_I32_B64(SOP1, 16, unary(B32, B64, a -> a.bitCount().low()).flagNonZero()),
  S_FF0_I32_B32(SOP1, 17, unary(B32, B32, a -> Bits.firstLow(a.not()))),
  S_FF0_I32_B64(SOP1, 18, unary(B32, B64, a -> Bits.firstLow(a.not()).low())),
  S_FF1_I32_B32(SOP1, 19, unary(B32, B32, Bits::firstLow)),
  S_FF1_I32_B64(SOP1, 20, unary(B32, B64, a -> Bits.firstLow(a).low())),
  S_FLBIT_I32_B32(SOP1, 21, unary(B32, B32, Bits::firstHigh)),
  S_FLBIT_I32_B64(SOP1, 22, unary(B32, B64, a -> Bits.firstHigh(a).low())),
  S_FLBIT_I32(SOP1, 23, unary(B32, B32, Bits::firstHighSigned)),
  S_FLBIT_I32_I64(SOP1, 24, unary(B32, I64, a -> Bits.firstHighSigned(a).low())),
  S_SEXT_I32_I8(SOP1, 25, unary(B32, B32, a -> Bits.signExtend(a, 8))),
  S_SEXT_I32_I16(SOP1, 26, unary(B32, B32, a -> Bits.signExtend(a, 16))),
  S_BITSET0_B32(
      SOP1, 27, binary(B32, (old, a) -> old.and(old.like(1).shl(a).not())).as(Form.UPDATES)),
  S_BITSET0_B64(
      SOP1, 28, binary(B64, B32, (old, a) -> old.and(old.like(1).shl(a).not())).as(Form.UPDATES)),
  S_BITSET1_B32(SOP1, 29, binary(B32, (old, a) -> old.or(old.like(1).shl(a))).as(Form.UPDATES)),
  S_BITSET1_B64(
      SOP1, 30, binary(B64, B32, (old, a) -> old.or(old.like(1).shl(a))).as(Form.UPDATES)),
  S_AND_SAVEEXEC_B64(SOP1, 36, S_AND_B64.operation.as(Form.SAVES_EXEC)),
  S_OR_SAVEEXEC_B64(SOP1, 37, S_OR_B64.operation.as(Form.SAVES_EXEC)),
  S_XOR_SAVEEXEC_B64(SOP1, 38, S_XOR_B64.operation.as(Form.SAVES_EXEC)),
  S_ANDN2_SAVEEXEC_B64(SOP1, 39, S_ANDN2_B64.operation.as(Form.SAVES_EXEC)),
  S_ORN2_SAVEEXEC_B64(SOP1, 40, S_ORN2_B64.operation.as(Form.SAVES_EXEC)),
  S_NAND_SAVEEXEC_B64(SOP1, 41, S_NAND_B64.operation.as(Form.SAVES_EXEC)),
  S_NOR_SAVEEXEC_B64(SOP1, 42, S_NOR_B64.operation.as(Form.SAVES_EXEC)),
  S_XNOR_SAVEEXEC_B64(SOP1, 43, S_XNOR_B64.operation.as(Form.SAVES_EXEC)),
  S_QUADMASK_B32(SOP1, 44, unary(B32, B32, a -> quadMask(a.zeroExtend()).low()).flagNonZero()),
  S_QUADMASK_B64(SOP1, 45, unary(B64, B64, ScalarOpcode::quadMask).flagNonZero()),
  S_ABS_I32(SOP1, 52, unary(B32, B32, a -> a.abs()).flagNonZero()),

  S_CMP_EQ_I32(SOPC, 0, compare((a, b) -> a.eq(b))),
  S_CMP_LG_I32(SOPC, 1, compare((a, b) -> a.ne(b))),
  S_CMP_GT_I32(SOPC, 2, compare((a, b) -> a.gt(b))),
  S_CMP_GE_I32(SOPC, 3, compare((a, b) -> a.ge(b))),
  S_CMP_LT_I32(SOPC, 4, compare((a, b) -> a.lt(b))),
  S_CMP_LE_I32(SOPC, 5, compare((a, b) -> a.le(b))),
  S_CMP_EQ_U32(SOPC, 6, S_CMP_EQ_I32.operation),
  S_CMP_LG_U32(SOPC, 7, S_CMP_LG_I32.operation),
  S_CMP_GT_U32(SOPC, 8, compare((a, b) -> b.below(a))),
  S_CMP_GE_U32(SOPC, 9, compare((a, b) -> a.below(b).not())),
  S_CMP_LT_U32(SOPC, 10, compare((a, b) -> a.below(b))),
  S_CMP_LE_U32(SOPC, 11, compare((a, b) -> b.below(a).not())),
  S_BITCMP0_B32(SOPC, 12, compare(B32, (a, b) -> a.lshr(b).has(1).not())),
  S_BITCMP1_B32(SOPC, 13, compare(B32, (a, b) -> a.lshr(b).has(1))),
  S_BITCMP0_B64(SOPC, 14, compare(B64, (a, b) -> a.lshr(b).has(1).not())),
  S_BITCMP1_B64(SOPC, 15, compare(B64, (a, b) -> a.lshr(b).has(1))),

  S_MOVK_I32(SOPK, 0, S_MOV_B32.operation),
  S_CMOVK_I32(SOPK, 2, S_CMOV_B32.operation),
  S_CMPK_EQ_I32(SOPK, 3, S_CMP_EQ_I32.operation),
  S_CMPK_LG_I32(SOPK, 4, S_CMP_LG_I32.operation),
  S_CMPK_GT_I32(SOPK, 5, S_CMP_GT_I32.operation),
  S_CMPK_GE_I32(SOPK, 6, S_CMP_GE_I32.operation),
  S_CMPK_LT_I32(SOPK, 7, S_CMP_LT_I32.operation),
  S_CMPK_LE_I32(SOPK, 8, S_CMP_LE_I32.operation),
  S_CMPK_EQ_U32(SOPK, 9, compare((a, k) -> a.eq(k.and(0xffff)))),
  S_CMPK_LG_U32(SOPK, 10, compare((a, k) -> a.ne(k.and(0xffff)))),
  S_CMPK_GT_U32(SOPK, 11, compare((a, k) -> k.and(0xffff).below(a))),
  S_CMPK_GE_U32(SOPK, 12, compare((a, k) -> a.below(k.and(0xffff)).not())),
  S_CMPK_LT_U32(SOPK, 13, compare((a, k) -> a.below(k.and(0xffff)))),
  S_CMPK_LE_U32(SOPK, 14, compare((a, k) -> k.and(0xffff).below(a).not())),
  S_ADDK_I32(SOPK, 15, S_ADD_I32.operation.as(Form.UPDATES)),
  S_MULK_I32(SOPK, 16, S_MUL_I32.operation.as(Form.UPDATES));

  public final ScalarFormat format;
  public final int code;
  public final ScalarOperation operation;

  ScalarOpcode(ScalarFormat format, int code, ScalarOperation operation) {
    this.format = format;
    this.code = code;
    this.operation = operation;
  }

  /** The low bits of a value. Their number is in bits 22:16 of the descriptor. */
  private static Expression field(Expression value, Expression descriptor, boolean signed) {
    Expression width = descriptor.lshr(16).and(0x7f).min(value.sort().width);
    Expression unused = Expression.ZERO.minus(width);
    Expression top = value.shl(unused);
    return width.eq(0).select(value.like(0), signed ? top.ashr(unused) : top.lshr(unused));
  }

  /** The lowest bit of each group of four that is not all zeros. */
  private static Expression busyQuads(Expression mask) {
    return mask.or(mask.lshr(1)).or(mask.lshr(2)).or(mask.lshr(3)).and(0x1111111111111111L);
  }

  private static Expression quadMask(Expression mask) {
    return Expression.call(
        Sort.I64, (a, _, _, _) -> Long.compress(a, 0x1111111111111111L), busyQuads(mask));
  }
}
