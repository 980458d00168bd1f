package dev.lowtide.emulator.si.exec;

import static dev.lowtide.emulator.si.isa.FloatOpcode.V_ADD_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_F32_I32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_F32_U32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_F32_UBYTE0;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_I32_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_U32_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_FMA_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MAD_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MUL_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_RCP_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_RNDNE_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_SQRT_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_SUBREV_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_SUB_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_TRUNC_F32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_ADDC_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_ADD_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_ALIGNBIT_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_AND_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_ASHRREV_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_ASHR_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_ASHR_I64;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_BFE_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_BFE_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_BFI_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_CNDMASK_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_LSHLREV_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_LSHL_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_LSHL_B64;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_LSHRREV_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_LSHR_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_LSHR_B64;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MAD_I32_I24;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MAD_U32_U24;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MAX3_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MAX_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MAX_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MED3_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MIN3_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MIN_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MIN_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MOV_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MUL_HI_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MUL_HI_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MUL_HI_U32_U24;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MUL_I32_I24;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MUL_LO_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_MUL_U32_U24;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_NOT_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_OR_B32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_SUBBREV_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_SUBB_U32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_SUBREV_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_SUB_I32;
import static dev.lowtide.emulator.si.isa.IntegerOpcode.V_XOR_B32;
import static dev.lowtide.emulator.simd.Vectors.align;
import static dev.lowtide.emulator.simd.Vectors.all;
import static dev.lowtide.emulator.simd.Vectors.below;
import static dev.lowtide.emulator.simd.Vectors.borrow;
import static dev.lowtide.emulator.simd.Vectors.equal;
import static dev.lowtide.emulator.simd.Vectors.floatTruth;
import static dev.lowtide.emulator.simd.Vectors.isUpper;
import static dev.lowtide.emulator.simd.Vectors.left;
import static dev.lowtide.emulator.simd.Vectors.less;
import static dev.lowtide.emulator.simd.Vectors.low24;
import static dev.lowtide.emulator.simd.Vectors.multiplyHighUnsigned;
import static dev.lowtide.emulator.simd.Vectors.not;
import static dev.lowtide.emulator.simd.Vectors.read;
import static dev.lowtide.emulator.simd.Vectors.right;
import static dev.lowtide.emulator.simd.Vectors.rightSigned;
import static dev.lowtide.emulator.simd.Vectors.select;
import static dev.lowtide.emulator.simd.Vectors.signed24;
import static dev.lowtide.emulator.simd.Vectors.toFloat;
import static dev.lowtide.emulator.simd.Vectors.truncate;
import static dev.lowtide.emulator.simd.Vectors.unsignedToFloat;
import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.si.isa.CompareOpcode;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.emulator.simd.Twin;
import dev.lowtide.emulator.simd.Twins;
import dev.lowtide.emulator.simd.Vectors;
import java.util.Map;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** The twins of SI's commonest vector instructions. */
public final class SiTwins {
  private static final Twins TWINS = new Twins();

  static {
    integers();
    floats();
    for (int code = 0; code < VectorOpcode.VOP2; code++) {
      CompareOpcode.of(code).ifPresent(SiTwins::comparison);
    }
  }

  private SiTwins() {}

  public static Map<Computation, Twin> table() {
    return TWINS.table();
  }

  private static Computation of(VectorOpcode opcode) {
    return opcode.operation().value();
  }

  private static Computation flagOf(VectorOpcode opcode) {
    return requireNonNull(opcode.operation().flag());
  }

  private static void integers() {
    TWINS.ints(of(V_MOV_B32), a -> a);
    TWINS.ints(of(V_CNDMASK_B32), (a, b, bit) -> select(bit, b, a));
    TWINS.ints(of(V_ADD_I32), (a, b) -> a.add(b));
    TWINS.ints(of(V_SUB_I32), (a, b) -> a.sub(b));
    TWINS.ints(of(V_SUBREV_I32), (a, b) -> b.sub(a));
    TWINS.ints(of(V_ADDC_U32), (a, b, carry) -> a.add(b).sub(carry));
    TWINS.ints(of(V_SUBB_U32), (a, b, borrow) -> a.sub(b).add(borrow));
    TWINS.ints(of(V_SUBBREV_U32), (a, b, borrow) -> b.sub(a).add(borrow));
    TWINS.ints(flagOf(V_ADD_I32), (a, b) -> below(a.add(b), a));
    TWINS.ints(flagOf(V_SUB_I32), (a, b) -> below(a, b));
    TWINS.ints(flagOf(V_SUBREV_I32), (a, b) -> below(b, a));
    TWINS.ints(flagOf(V_ADDC_U32), Vectors::carry);
    TWINS.ints(flagOf(V_SUBB_U32), Vectors::borrow);
    TWINS.ints(flagOf(V_SUBBREV_U32), (a, b, in) -> borrow(b, a, in));
    TWINS.ints(of(V_MUL_I32_I24), (a, b) -> signed24(a).mul(signed24(b)));
    TWINS.ints(of(V_MUL_U32_U24), (a, b) -> low24(a).mul(low24(b)));
    TWINS.ints(of(V_MUL_HI_U32_U24), (a, b) -> multiplyHighUnsigned(low24(a), low24(b)));
    TWINS.ints(of(V_MAD_I32_I24), (a, b, c) -> signed24(a).mul(signed24(b)).add(c));
    TWINS.ints(of(V_MAD_U32_U24), (a, b, c) -> low24(a).mul(low24(b)).add(c));
    TWINS.ints(of(V_MUL_LO_U32), (a, b) -> a.mul(b));
    TWINS.ints(of(V_MUL_HI_U32), Vectors::multiplyHighUnsigned);
    TWINS.ints(of(V_MUL_HI_I32), Vectors::multiplyHigh);
    TWINS.ints(of(V_MIN_I32), (a, b) -> a.min(b));
    TWINS.ints(of(V_MAX_I32), (a, b) -> a.max(b));
    TWINS.ints(of(V_MIN_U32), Vectors::minUnsigned);
    TWINS.ints(of(V_MAX_U32), Vectors::maxUnsigned);
    TWINS.ints(of(V_MIN3_I32), (a, b, c) -> a.min(b).min(c));
    TWINS.ints(of(V_MAX3_I32), (a, b, c) -> a.max(b).max(c));
    TWINS.ints(of(V_MED3_I32), (a, b, c) -> a.min(b).max(a.max(b).min(c)));
    TWINS.ints(of(V_LSHR_B32), Vectors::right);
    TWINS.ints(of(V_LSHRREV_B32), (a, b) -> right(b, a));
    TWINS.ints(of(V_ASHR_I32), Vectors::rightSigned);
    TWINS.ints(of(V_ASHRREV_I32), (a, b) -> rightSigned(b, a));
    TWINS.ints(of(V_LSHL_B32), Vectors::left);
    TWINS.ints(of(V_LSHLREV_B32), (a, b) -> left(b, a));
    TWINS.wide(
        of(V_LSHL_B64),
        (low, _, n) -> left(low, n).and(not(isUpper(n))),
        (low, high, n) ->
            select(isUpper(n), left(low, n), left(high, n).or(right(right(low, all(1)), not(n)))));
    TWINS.wide(
        of(V_LSHR_B64),
        (low, high, n) -> select(isUpper(n), right(high, n), align(high, low, n)),
        (_, high, n) -> right(high, n).and(not(isUpper(n))));
    TWINS.wide(
        of(V_ASHR_I64),
        (low, high, n) -> select(isUpper(n), rightSigned(high, n), align(high, low, n)),
        (_, high, n) -> rightSigned(high, n.or(isUpper(n))));
    TWINS.ints(of(V_ALIGNBIT_B32), Vectors::align);
    TWINS.ints(of(V_AND_B32), (a, b) -> a.and(b));
    TWINS.ints(of(V_OR_B32), (a, b) -> a.or(b));
    TWINS.ints(of(V_XOR_B32), Vectors::xor);
    TWINS.ints(of(V_NOT_B32), Vectors::not);
    TWINS.ints(of(V_BFE_U32), Vectors::extractUnsigned);
    TWINS.ints(of(V_BFE_I32), Vectors::extractSigned);
    TWINS.ints(of(V_BFI_B32), Vectors::select);
  }

  private static void floats() {
    TWINS.floats(of(V_ADD_F32), (a, b) -> a.add(b));
    TWINS.floats(of(V_SUB_F32), (a, b) -> a.sub(b));
    TWINS.floats(of(V_SUBREV_F32), (a, b) -> b.sub(a));
    TWINS.floats(of(V_MUL_F32), (a, b) -> a.mul(b));
    TWINS.floats(of(V_FMA_F32), (a, b, c) -> a.fma(b, c));
    TWINS.floats(of(V_TRUNC_F32), a -> truncate(a.reinterpretAsInts()).reinterpretAsFloats());
    TWINS.floats(of(V_RNDNE_F32), Vectors::roundToEven);
    TWINS.multiplyAdd(of(V_MAD_F32));
    TWINS.approximately(of(V_RCP_F32), Vectors::reciprocal);
    TWINS.approximately(of(V_SQRT_F32), FloatVector::sqrt);
    TWINS.ints(of(V_CVT_F32_I32), a -> toFloat(a).reinterpretAsInts());
    TWINS.ints(of(V_CVT_F32_U32), a -> unsignedToFloat(a).reinterpretAsInts());
    TWINS.ints(of(V_CVT_F32_UBYTE0), a -> toFloat(a.and(all(0xff))).reinterpretAsInts());
    TWINS.ints(of(V_CVT_I32_F32), Vectors::toSigned);
    TWINS.ints(of(V_CVT_U32_F32), Vectors::toUnsigned);
  }

  /**
   * Bits 0 to 3 of the number ask for less, equal, greater and unordered. Tests of doubles and of
   * classes have no twins.
   */
  private static void comparison(VectorOpcode opcode) {
    int code = opcode.code();
    boolean isSigned = code < 0xc0;
    switch (opcode.operation().sources().getFirst()) {
      case B32 ->
          TWINS.ints(
              of(opcode),
              (a, b) -> outcome(code, isSigned ? less(a, b) : below(a, b), equal(a, b)));
      case B64, I64 ->
          TWINS.add(
              of(opcode),
              (aLow, aHigh, bLow, bHigh, _) ->
                  outcome(
                      code,
                      select(
                          equal(aHigh, bHigh),
                          below(aLow, bLow),
                          isSigned ? less(aHigh, bHigh) : below(aHigh, bHigh)),
                      equal(aLow, bLow).and(equal(aHigh, bHigh))));
      case F32 -> {
        if (code < 0x80) {
          TWINS.add(
              of(opcode), (a, b, _, _, mode) -> compareFloats(code, read(a, mode), read(b, mode)));
        }
      }
      default -> {}
    }
  }

  private static IntVector outcome(int code, IntVector less, IntVector equal) {
    boolean ifGreater = (code & 4) != 0;
    IntVector others =
        when((code & 1) != 0 != ifGreater, less).or(when((code & 2) != 0 != ifGreater, equal));
    return ifGreater ? not(others) : others;
  }

  private static IntVector compareFloats(int code, FloatVector a, FloatVector b) {
    boolean ifUnordered = (code & 8) != 0;
    int outcomes = ifUnordered ? ~code : code;
    IntVector others =
        when((outcomes & 1) != 0, floatTruth(a.compare(VectorOperators.LT, b)))
            .or(when((outcomes & 2) != 0, floatTruth(a.compare(VectorOperators.EQ, b))))
            .or(when((outcomes & 4) != 0, floatTruth(b.compare(VectorOperators.LT, a))));
    return ifUnordered ? not(others) : others;
  }

  private static IntVector when(boolean wanted, IntVector truth) {
    return wanted ? truth : all(0);
  }
}
