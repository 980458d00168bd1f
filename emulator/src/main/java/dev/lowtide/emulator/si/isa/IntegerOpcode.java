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
import static dev.lowtide.emulator.si.isa.VectorOperation.narrow;
import static dev.lowtide.emulator.si.isa.VectorOperation.wide;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.Collections;
import java.util.List;

/**
 * The vector instructions on integers and bits. Java's shifts, like the hardware's, read only the
 * low bits of the amount.
 */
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
      VOP2,
      narrow(B32, List.of(F32, F32), (a, b, bit, _) -> Bits.select(bit, b, a)).as(Form.READS_MASK)),

  V_ADD_I32(VOP2 + 0x25, ints((a, b) -> a + b), ints((a, b) -> Bits.below(a + b, a))),
  V_SUB_I32(VOP2 + 0x26, ints((a, b) -> a - b), ints(Bits::below)),
  V_SUBREV_I32(VOP2 + 0x27, ints((a, b) -> b - a), ints((a, b) -> Bits.below(b, a))),
  // A carry that is set is -1.
  V_ADDC_U32(VOP2 + 0x28, ints((a, b, carry) -> a + b - carry), ints(Bits::carry)),
  V_SUBB_U32(VOP2 + 0x29, ints((a, b, borrow) -> a - b + borrow), ints(Bits::borrow)),
  V_SUBBREV_U32(
      VOP2 + 0x2a,
      ints((a, b, borrow) -> b - a + borrow),
      ints((a, b, borrow) -> Bits.borrow(b, a, borrow))),

  V_MUL_I32_I24(VOP2 + 0x09, ints((a, b) -> signed24(a) * signed24(b))),
  V_MUL_HI_I32_I24(VOP2 + 0x0a, ints((a, b) -> Bits.multiplyHigh(signed24(a), signed24(b)))),
  V_MUL_U32_U24(VOP2 + 0x0b, ints((a, b) -> low24(a) * low24(b))),
  V_MUL_HI_U32_U24(VOP2 + 0x0c, ints((a, b) -> Bits.multiplyHigh(low24(a), low24(b)))),
  V_MAD_I32_I24(0x142, ints((a, b, c) -> signed24(a) * signed24(b) + c)),
  V_MAD_U32_U24(0x143, ints((a, b, c) -> low24(a) * low24(b) + c)),
  V_MUL_LO_U32(0x169, ints((a, b) -> a * b)),
  V_MUL_HI_U32(0x16a, ints(Bits::multiplyHighUnsigned)),
  V_MUL_LO_I32(0x16b, V_MUL_LO_U32.operation),
  V_MUL_HI_I32(0x16c, ints(Bits::multiplyHigh)),

  V_MIN_I32(VOP2 + 0x11, ints((a, b) -> Math.min(a, b))),
  V_MAX_I32(VOP2 + 0x12, ints((a, b) -> Math.max(a, b))),
  V_MIN_U32(VOP2 + 0x13, ints(Bits::minUnsigned)),
  V_MAX_U32(VOP2 + 0x14, ints(Bits::maxUnsigned)),
  V_MIN3_I32(0x152, ints((a, b, c) -> Math.min(Math.min(a, b), c))),
  V_MIN3_U32(0x153, ints((a, b, c) -> minUnsigned(minUnsigned(a, b), c))),
  V_MAX3_I32(0x155, ints((a, b, c) -> Math.max(Math.max(a, b), c))),
  V_MAX3_U32(0x156, ints((a, b, c) -> maxUnsigned(maxUnsigned(a, b), c))),
  V_MED3_I32(0x158, ints((a, b, c) -> Math.max(Math.min(a, b), Math.min(Math.max(a, b), c)))),
  V_MED3_U32(
      0x159, ints((a, b, c) -> maxUnsigned(minUnsigned(a, b), minUnsigned(maxUnsigned(a, b), c)))),

  V_LSHR_B32(VOP2 + 0x15, ints((a, b) -> a >>> b)),
  V_LSHRREV_B32(VOP2 + 0x16, ints((a, b) -> b >>> a)),
  V_ASHR_I32(VOP2 + 0x17, ints((a, b) -> a >> b)),
  V_ASHRREV_I32(VOP2 + 0x18, ints((a, b) -> b >> a)),
  V_LSHL_B32(VOP2 + 0x19, ints((a, b) -> a << b)),
  V_LSHLREV_B32(VOP2 + 0x1a, ints((a, b) -> b << a)),
  V_LSHL_B64(0x161, wide(B64, List.of(B64, B32), (a, b, _, _, _) -> a << b)),
  V_LSHR_B64(0x162, wide(B64, List.of(B64, B32), (a, b, _, _, _) -> a >>> b)),
  V_ASHR_I64(0x163, wide(I64, List.of(I64, B32), (a, b, _, _, _) -> a >> b)),
  V_ALIGNBIT_B32(0x14e, ints(Bits::align)),
  V_ALIGNBYTE_B32(0x14f, ints((a, b, c) -> Bits.align(a, b, 8 * c))),

  V_AND_B32(VOP2 + 0x1b, ints((a, b) -> a & b)),
  V_OR_B32(VOP2 + 0x1c, ints((a, b) -> a | b)),
  V_XOR_B32(VOP2 + 0x1d, ints((a, b) -> a ^ b)),
  V_NOT_B32(VOP1 + 0x37, ints(a -> ~a)),
  V_BFM_B32(VOP2 + 0x1e, ints(Bits::fieldMask)),
  V_BFE_U32(0x148, ints(Bits::extractUnsigned)),
  V_BFE_I32(0x149, ints(Bits::extractSigned)),
  V_BFI_B32(0x14a, ints(Bits::select)),
  V_BFREV_B32(VOP1 + 0x38, ints(Integer::reverse)),
  V_FFBH_U32(VOP1 + 0x39, ints(Bits::firstHigh)),
  V_FFBL_B32(VOP1 + 0x3a, ints(Bits::firstLow)),
  V_FFBH_I32(VOP1 + 0x3b, ints(Bits::firstHighSigned)),
  V_BCNT_U32_B32(VOP2 + 0x22, ints((a, b) -> Integer.bitCount(a) + b)),
  V_MBCNT_LO_U32_B32(
      VOP2 + 0x23,
      VectorOperation.of(ints((a, b, lane) -> Bits.countBelow(a, lane, 0) + b))
          .as(Form.READS_LANE_NUMBER)),
  V_MBCNT_HI_U32_B32(
      VOP2 + 0x24,
      VectorOperation.of(ints((a, b, lane) -> Bits.countBelow(a, lane, 32) + b))
          .as(Form.READS_LANE_NUMBER)),

  V_CVT_PK_U16_U32(
      VOP2 + 0x30, ints((a, b) -> minUnsigned(a, 0xffff) | minUnsigned(b, 0xffff) << 16)),
  V_CVT_PK_I16_I32(VOP2 + 0x31, ints((a, b) -> (toShort(a) & 0xffff) | toShort(b) << 16)),
  V_LERP_U8(0x14d, ints(Bits::byteMean)),
  V_SAD_U8(0x15a, ints((a, b, c) -> Bits.byteDistance(a, b) + c)),
  V_SAD_HI_U8(0x15b, ints((a, b, c) -> (Bits.byteDistance(a, b) << 16) + c)),
  V_SAD_U16(
      0x15c,
      ints(
          (a, b, c) ->
              Math.abs((a & 0xffff) - (b & 0xffff)) + Math.abs((a >>> 16) - (b >>> 16)) + c)),
  V_SAD_U32(0x15d, ints((a, b, c) -> maxUnsigned(a, b) - minUnsigned(a, b) + c)),
  V_MSAD_U8(0x171, ints((a, b, c) -> maskedDistance(a, b) + c)),
  V_MQSAD_PK_U16_U8(
      0x173, wide(B64, List.of(B64, B32, B64), (a, b, c, _, _) -> slidingDistances(a, (int) b, c)));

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
    this(code, narrow(B32, Collections.nCopies(sources, B32), (a, _, _, _) -> a).as(form));
  }

  @Override
  public int code() {
    return code;
  }

  @Override
  public VectorOperation operation() {
    return operation;
  }

  private static int toShort(int value) {
    return Math.max(Short.MIN_VALUE, Math.min(value, Short.MAX_VALUE));
  }

  /** Bytes that are zero in the reference do not count. */
  private static int maskedDistance(int value, int reference) {
    int nonZero = (((reference & 0x7f7f7f7f) + 0x7f7f7f7f) | reference) >>> 7 & 0x01010101;
    return Bits.byteDistance(value & nonZero * 0xff, reference);
  }

  /** Adds the masked distance at each of four byte positions to one of four 16-bit sums. */
  @TruffleBoundary
  private static long slidingDistances(long bytes, int reference, long sums) {
    long result = 0;
    for (int i = 0; i < 4; i++) {
      result |=
          ((maskedDistance((int) (bytes >>> (8 * i)), reference) + (sums >>> (16 * i))) & 0xffff)
              << (16 * i);
    }
    return result;
  }
}
