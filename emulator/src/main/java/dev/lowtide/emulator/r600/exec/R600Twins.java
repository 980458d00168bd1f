package dev.lowtide.emulator.r600.exec;

import static dev.lowtide.emulator.r600.isa.AluOpcode.ADD;
import static dev.lowtide.emulator.r600.isa.AluOpcode.ADDC_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.ADD_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.AND_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.ASHR;
import static dev.lowtide.emulator.r600.isa.AluOpcode.BFE_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.BFE_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.BFI_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.BIT_ALIGN_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.CNDE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.CNDE_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.CNDGE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.CNDGE_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.CNDGT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.CNDGT_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.FLT_TO_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.FLT_TO_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.FMA;
import static dev.lowtide.emulator.r600.isa.AluOpcode.INT_TO_FLT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.LSHL;
import static dev.lowtide.emulator.r600.isa.AluOpcode.LSHR;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MAX;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MAX_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MAX_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MIN;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MIN_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MIN_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MOV;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MULADD_IEEE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MULADD_UINT24;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MULHI_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MULHI_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MULLO_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MUL_IEEE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.MUL_UINT24;
import static dev.lowtide.emulator.r600.isa.AluOpcode.NOT_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.OR_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.RECIP_IEEE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.RNDNE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETE_DX10;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETE_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGE_DX10;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGE_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGE_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGT_DX10;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGT_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETGT_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETNE_DX10;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SETNE_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SQRT_IEEE;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SUBB_UINT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.SUB_INT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.TRUNC;
import static dev.lowtide.emulator.r600.isa.AluOpcode.UINT_TO_FLT;
import static dev.lowtide.emulator.r600.isa.AluOpcode.XOR_INT;
import static dev.lowtide.emulator.simd.Vectors.all;
import static dev.lowtide.emulator.simd.Vectors.below;
import static dev.lowtide.emulator.simd.Vectors.equal;
import static dev.lowtide.emulator.simd.Vectors.floatTruth;
import static dev.lowtide.emulator.simd.Vectors.less;
import static dev.lowtide.emulator.simd.Vectors.low24;
import static dev.lowtide.emulator.simd.Vectors.not;
import static dev.lowtide.emulator.simd.Vectors.read;
import static dev.lowtide.emulator.simd.Vectors.roundToEven;
import static dev.lowtide.emulator.simd.Vectors.select;
import static dev.lowtide.emulator.simd.Vectors.toFloat;
import static dev.lowtide.emulator.simd.Vectors.toSigned;
import static dev.lowtide.emulator.simd.Vectors.toUnsigned;
import static dev.lowtide.emulator.simd.Vectors.truncate;
import static dev.lowtide.emulator.simd.Vectors.unsignedToFloat;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;

import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.simd.Twin;
import dev.lowtide.emulator.simd.Twins;
import dev.lowtide.emulator.simd.Vectors;
import java.util.Map;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** The twins of R600's commonest ALU instructions. */
public final class R600Twins {
  private static final Twins TWINS = new Twins();

  static {
    integers();
    floats();
    TWINS.ints(ClauseOperands.NOT, Vectors::not);
    TWINS.ints(GroupTranslator.PREDICATE_RESULT, truth -> not(truth).and(all(Floats.ONE)));
  }

  private R600Twins() {}

  public static Map<Computation, Twin> table() {
    return TWINS.table();
  }

  private static Computation of(AluOpcode opcode) {
    return opcode.formula.function();
  }

  private static void integers() {
    TWINS.ints(of(MOV), a -> a);
    TWINS.ints(of(ASHR), Vectors::rightSigned);
    TWINS.ints(of(LSHR), Vectors::right);
    TWINS.ints(of(LSHL), Vectors::left);
    TWINS.ints(of(AND_INT), (a, b) -> a.and(b));
    TWINS.ints(of(OR_INT), (a, b) -> a.or(b));
    TWINS.ints(of(XOR_INT), Vectors::xor);
    TWINS.ints(of(NOT_INT), Vectors::not);
    TWINS.ints(of(ADD_INT), (a, b) -> a.add(b));
    TWINS.ints(of(SUB_INT), (a, b) -> a.sub(b));
    TWINS.ints(of(MAX_INT), (a, b) -> a.max(b));
    TWINS.ints(of(MIN_INT), (a, b) -> a.min(b));
    TWINS.ints(of(MAX_UINT), Vectors::maxUnsigned);
    TWINS.ints(of(MIN_UINT), Vectors::minUnsigned);
    TWINS.ints(of(SETE_INT), Vectors::equal);
    TWINS.ints(of(SETGT_INT), (a, b) -> less(b, a));
    TWINS.ints(of(SETGE_INT), (a, b) -> not(less(a, b)));
    TWINS.ints(of(SETNE_INT), (a, b) -> not(equal(a, b)));
    TWINS.ints(of(SETGT_UINT), (a, b) -> below(b, a));
    TWINS.ints(of(SETGE_UINT), (a, b) -> not(below(a, b)));
    TWINS.ints(of(ADDC_UINT), (a, b) -> below(a.add(b), a).and(all(1)));
    TWINS.ints(of(SUBB_UINT), (a, b) -> below(a, b).and(all(1)));
    TWINS.ints(of(MULLO_INT), (a, b) -> a.mul(b));
    TWINS.ints(of(MULHI_INT), Vectors::multiplyHigh);
    TWINS.ints(of(MULHI_UINT), Vectors::multiplyHighUnsigned);
    TWINS.ints(of(MUL_UINT24), (a, b) -> low24(a).mul(low24(b)));
    TWINS.ints(of(MULADD_UINT24), (a, b, c) -> low24(a).mul(low24(b)).add(c));
    TWINS.ints(of(BFE_UINT), Vectors::extractUnsigned);
    TWINS.ints(of(BFE_INT), Vectors::extractSigned);
    TWINS.ints(of(BFI_INT), Vectors::select);
    TWINS.ints(of(BIT_ALIGN_INT), Vectors::align);
    TWINS.ints(of(CNDE_INT), (a, b, c) -> c.blend(b, a.compare(EQ, all(0))));
    TWINS.ints(of(CNDGT_INT), (a, b, c) -> c.blend(b, all(0).compare(LT, a)));
    TWINS.ints(of(CNDGE_INT), (a, b, c) -> b.blend(c, a.compare(LT, all(0))));
  }

  private static void floats() {
    TWINS.floats(of(ADD), (a, b) -> a.add(b));
    TWINS.floats(of(MUL_IEEE), (a, b) -> a.mul(b));
    TWINS.floats(of(MAX), (a, b) -> b.blend(a, b.compare(LE, a)));
    TWINS.floats(of(MIN), (a, b) -> b.blend(a, a.compare(LT, b)));
    TWINS.floats(of(FMA), (a, b, c) -> a.fma(b, c));
    TWINS.floats(of(TRUNC), a -> truncate(a.reinterpretAsInts()).reinterpretAsFloats());
    TWINS.floats(of(RNDNE), Vectors::roundToEven);
    TWINS.multiplyAdd(of(MULADD_IEEE));
    TWINS.approximately(of(RECIP_IEEE), Vectors::reciprocal);
    TWINS.approximately(of(SQRT_IEEE), FloatVector::sqrt);
    TWINS.ints(of(SETE_DX10), (a, b) -> compare(a, EQ, b));
    TWINS.ints(of(SETGT_DX10), (a, b) -> compare(b, LT, a));
    TWINS.ints(of(SETGE_DX10), (a, b) -> compare(b, LE, a));
    TWINS.ints(of(SETNE_DX10), (a, b) -> not(compare(a, EQ, b)));
    TWINS.ints(of(SETGT), (a, b) -> compare(b, LT, a).and(all(Floats.ONE)));
    TWINS.ints(of(SETGE), (a, b) -> compare(b, LE, a).and(all(Floats.ONE)));
    TWINS.ints(of(CNDE), (a, b, c) -> select(compare(a, EQ, all(0)), b, c));
    TWINS.ints(of(CNDGT), (a, b, c) -> select(compare(all(0), LT, a), b, c));
    TWINS.ints(of(CNDGE), (a, b, c) -> select(compare(all(0), LE, a), b, c));
    TWINS.ints(of(INT_TO_FLT), a -> toFloat(a).reinterpretAsInts());
    TWINS.ints(of(UINT_TO_FLT), a -> unsignedToFloat(a).reinterpretAsInts());
    TWINS.ints(
        of(FLT_TO_INT), a -> toSigned(roundToEven(a.reinterpretAsFloats()).reinterpretAsInts()));
    TWINS.ints(
        of(FLT_TO_UINT), a -> toUnsigned(roundToEven(a.reinterpretAsFloats()).reinterpretAsInts()));
  }

  private static IntVector compare(
      IntVector a, VectorOperators.Comparison comparison, IntVector b) {
    return floatTruth(read(a, 0).compare(comparison, read(b, 0)));
  }
}
