package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.arithmetic.Bits.low24;
import static dev.lowtide.emulator.arithmetic.Bits.maxUnsigned;
import static dev.lowtide.emulator.arithmetic.Bits.minUnsigned;
import static dev.lowtide.emulator.arithmetic.Bits.signed24;
import static dev.lowtide.emulator.arithmetic.Formula.ints;
import static dev.lowtide.emulator.si.isa.Type.B32;
import static dev.lowtide.emulator.si.isa.Type.B64;
import static dev.lowtide.emulator.si.isa.Type.F32;
import static dev.lowtide.emulator.si.isa.Type.I64;
import static dev.lowtide.emulator.si.isa.VectorOperation.typed;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.Collections;
import java.util.List;

/** The vector instructions on integers and bits. Shifts read only the low bits of the amount. */
@SuppressWarnings("ImmutableEnumChecker") // Operations are records of stateless functions.
public enum IntegerOpcode implements VectorOpcode {
  V_NOP(VOP1, Form.NOTHING, 0),
  V_CLREXCP(VOP1 + 0x41, Form.NOTHING, 0),
  V_MOV_B32(VOP1 + 0x01, ints(a -> a)),
  V_READFIRSTLANE_B32(VOP1 + 0x02, Form.READS_FIRST_LANE, 1),
  V_READLANE_B32(VOP2 + 0x01, Form.READS_LANE, 2),
  V_WRITELANE_B32(VOP2 + 0x02, Form.WRITES_LANE, 2),
  V_MOVRELD_B32(VOP1 + 0x42, Form.RELATIVE_DESTINATION, 1),
  V_MOVRELS_B32(VOP1 + 0x43, Form.RELATIVE_SOURCE, 1),
  V_MOVRELSD_B32(VOP1 + 0x44, Form.RELATIVE_BOTH, 1),
  V_CNDMASK_B32(
      VOP2, typed(B32, List.of(F32, F32), (a, b, bit) -> bit.select(b, a)).as(Form.READS_MASK)),

  V_ADD_I32(VOP2 + 0x25, ints((a, b) -> a.plus(b)), ints((a, b) -> a.plus(b).below(a))),
  V_SUB_I32(VOP2 + 0x26, ints((a, b) -> a.minus(b)), ints((a, b) -> a.below(b))),
  V_SUBREV_I32(VOP2 + 0x27, ints((a, b) -> b.minus(a)), ints((a, b) -> b.below(a))),
  V_ADDC_U32(
      VOP2 + 0x28, ints((a, b, carry) -> a.plus(b).plus(carry.select(1, 0))), ints(Bits::carry)),
  V_SUBB_U32(
      VOP2 + 0x29,
      ints((a, b, borrow) -> a.minus(b).minus(borrow.select(1, 0))),
      ints(Bits::borrow)),
  V_SUBBREV_U32(
      VOP2 + 0x2a,
      ints((a, b, borrow) -> b.minus(a).minus(borrow.select(1, 0))),
      ints((a, b, borrow) -> Bits.borrow(b, a, borrow))),

  V_MUL_I32_I24(VOP2 + 0x09, ints((a, b) -> signed24(a).times(signed24(b)))),
  V_MUL_HI_I32_I24(VOP2 + 0x0a, ints((a, b) -> Bits.timesHighSigned(signed24(a), signed24(b)))),
  V_MUL_U32_U24(VOP2 + 0x0b, ints((a, b) -> low24(a).times(low24(b)))),
  V_MUL_HI_U32_U24(VOP2 + 0x0c, ints((a, b) -> low24(a).timesHigh(low24(b)))),
  V_MAD_I32_I24(0x142, ints((a, b, c) -> signed24(a).times(signed24(b)).plus(c))),
  V_MAD_U32_U24(0x143, ints((a, b, c) -> low24(a).times(low24(b)).plus(c))),
  V_MUL_LO_U32(0x169, ints((a, b) -> a.times(b))),
  V_MUL_HI_U32(0x16a, ints((a, b) -> a.timesHigh(b))),
  V_MUL_LO_I32(0x16b, V_MUL_LO_U32.operation),
  V_MUL_HI_I32(0x16c, ints(Bits::timesHighSigned)),

  V_MIN_I32(VOP2 + 0x11, ints((a, b) -> a.min(b))),
  V_MAX_I32(VOP2 + 0x12, ints((a, b) -> a.max(b))),
  V_MIN_U32(VOP2 + 0x13, ints(Bits::minUnsigned)),
  V_MAX_U32(VOP2 + 0x14, ints(Bits::maxUnsigned)),
  V_MIN3_I32(0x152, ints((a, b, c) -> a.min(b).min(c))),
  V_MIN3_U32(0x153, ints((a, b, c) -> minUnsigned(minUnsigned(a, b), c))),
  V_MAX3_I32(0x155, ints((a, b, c) -> a.max(b).max(c))),
  V_MAX3_U32(0x156, ints((a, b, c) -> maxUnsigned(maxUnsigned(a, b), c))),
  V_MED3_I32(0x158, ints((a, b, c) -> a.min(b).max(a.max(b).min(c)))),
  V_MED3_U32(
      0x159, ints((a, b, c) -> maxUnsigned(minUnsigned(a, b), minUnsigned(maxUnsigned(a, b), c)))),

  V_LSHR_B32(VOP2 + 0x15, ints((a, b) -> a.lshr(b))),
  V_LSHRREV_B32(VOP2 + 0x16, ints((a, b) -> b.lshr(a))),
  V_ASHR_I32(VOP2 + 0x17, ints((a, b) -> a.ashr(b))),
  V_ASHRREV_I32(VOP2 + 0x18, ints((a, b) -> b.ashr(a))),
  V_LSHL_B32(VOP2 + 0x19, ints((a, b) -> a.shl(b))),
  V_LSHLREV_B32(VOP2 + 0x1a, ints((a, b) -> b.shl(a))),
  V_LSHL_B64(0x161, typed(B64, List.of(B64, B32), (a, b, _) -> a.shl(b))),
  V_LSHR_B64(0x162, typed(B64, List.of(B64, B32), (a, b, _) -> a.lshr(b))),
  V_ASHR_I64(0x163, typed(I64, List.of(I64, B32), (a, b, _) -> a.ashr(b))),
  V_ALIGNBIT_B32(0x14e, ints(Bits::align)),
  V_ALIGNBYTE_B32(0x14f, ints((a, b, c) -> Bits.align(a, b, c.shl(3)))),

  V_AND_B32(VOP2 + 0x1b, ints((a, b) -> a.and(b))),
  V_OR_B32(VOP2 + 0x1c, ints((a, b) -> a.or(b))),
  V_XOR_B32(VOP2 + 0x1d, ints((a, b) -> a.xor(b))),
  V_NOT_B32(VOP1 + 0x37, ints(a -> a.not())),
  V_BFM_B32(VOP2 + 0x1e, ints(Bits::fieldMask)),
  V_BFE_U32(0x148, ints(Bits::extractUnsigned)),
  V_BFE_I32(0x149, ints(Bits::extractSigned)),
  V_BFI_B32(0x14a, ints(Bits::blend)),
  V_BFREV_B32(VOP1 + 0x38, ints(Bits::reverse)),
  V_FFBH_U32(VOP1 + 0x39, ints(Bits::firstHigh)),
  V_FFBL_B32(VOP1 + 0x3a, ints(Bits::firstLow)),
  V_FFBH_I32(VOP1 + 0x3b, ints(Bits::firstHighSigned)),
  V_BCNT_U32_B32(VOP2 + 0x22, ints((a, b) -> a.bitCount().plus(b))),
  V_MBCNT_LO_U32_B32(VOP2 + 0x23, ints((a, b) -> Bits.countBelow(a, 0).plus(b))),
  V_MBCNT_HI_U32_B32(VOP2 + 0x24, ints((a, b) -> Bits.countBelow(a, 32).plus(b))),

  V_CVT_PK_U16_U32(VOP2 + 0x30, ints((a, b) -> toUnsignedShort(a).or(toUnsignedShort(b).shl(16)))),
  V_CVT_PK_I16_I32(VOP2 + 0x31, ints((a, b) -> toShort(a).and(0xffff).or(toShort(b).shl(16)))),
  V_LERP_U8(0x14d, ints(Bits::byteMean)),
  V_SAD_U8(0x15a, ints((a, b, c) -> Bits.byteDistance(a, b).plus(c))),
  V_SAD_HI_U8(0x15b, ints((a, b, c) -> Bits.byteDistance(a, b).shl(16).plus(c))),
  V_SAD_U16(
      0x15c,
      ints((a, b, c) -> shortDistance(a, b).plus(shortDistance(a.lshr(16), b.lshr(16))).plus(c))),
  V_SAD_U32(0x15d, ints((a, b, c) -> maxUnsigned(a, b).minus(minUnsigned(a, b)).plus(c))),
  V_MSAD_U8(0x171, ints((a, b, c) -> maskedDistance(a, b).plus(c))),
  V_MQSAD_PK_U16_U8(0x173, typed(B64, List.of(B64, B32, B64), IntegerOpcode::slidingDistances));

  private final int code;
  private final VectorOperation operation;

  IntegerOpcode(int code, VectorOperation operation) {
    this.code = code;
    this.operation = operation;
  }

  IntegerOpcode(int code, Formula formula) {
    this(code, VectorOperation.of(formula));
  }

  /** A sum or difference, with its carry out. A third operand is the carry in. */
  IntegerOpcode(int code, Formula value, Formula carry) {
    this(
        code,
        VectorOperation.of(value)
            .flag(carry.function())
            .as(value.arity() == 3 ? Form.READS_MASK : Form.PLAIN));
  }

  /** A move between lanes or registers, which the form alone describes. */
  IntegerOpcode(int code, Form form, int sources) {
    this(code, typed(B32, Collections.nCopies(sources, B32), (a, _, _) -> a).as(form));
  }

  @Override
  public int code() {
    return code;
  }

  @Override
  public VectorOperation operation() {
    return operation;
  }

  private static Expression toShort(Expression value) {
    return value.min(Short.MAX_VALUE).max(Short.MIN_VALUE);
  }

  private static Expression toUnsignedShort(Expression value) {
    return minUnsigned(value, Expression.of(0xffff));
  }

  private static Expression shortDistance(Expression a, Expression b) {
    return a.and(0xffff).minus(b.and(0xffff)).abs();
  }

  /** Bytes that are zero in the reference do not count. */
  private static Expression maskedDistance(Expression value, Expression reference) {
    Expression nonZero =
        reference.and(0x7f7f7f7f).plus(0x7f7f7f7f).or(reference).lshr(7).and(0x01010101);
    return Bits.byteDistance(value.and(nonZero.times(0xff)), reference);
  }

  /** Adds the masked distance at each of four byte positions to one of four 16-bit sums. */
  private static Expression slidingDistances(
      Expression bytes, Expression reference, Expression sums) {
    Expression result = sums.like(0);
    for (int i = 0; i < 4; i++) {
      Expression sum =
          maskedDistance(bytes.lshr(8 * i).low(), reference).plus(sums.lshr(16 * i).low());
      result = result.or(sum.and(0xffff).zeroExtend().shl(16 * i));
    }
    return result;
  }
}
