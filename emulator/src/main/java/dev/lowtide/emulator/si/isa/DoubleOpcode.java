package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.arithmetic.Floats.read;
import static dev.lowtide.emulator.arithmetic.Floats.reciprocal;
import static dev.lowtide.emulator.arithmetic.Floats.write;
import static dev.lowtide.emulator.arithmetic.Formula.floatBits;
import static dev.lowtide.emulator.arithmetic.Formula.floats;
import static dev.lowtide.emulator.arithmetic.Formula.fromFloat;
import static dev.lowtide.emulator.arithmetic.Formula.toFloat;
import static dev.lowtide.emulator.si.isa.Type.B32;
import static dev.lowtide.emulator.si.isa.Type.F32;
import static dev.lowtide.emulator.si.isa.Type.F64;
import static dev.lowtide.emulator.si.isa.VectorOperation.doubles;
import static dev.lowtide.emulator.si.isa.VectorOperation.typed;

import dev.lowtide.emulator.arithmetic.Approximations;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.List;
import java.util.function.UnaryOperator;

/** The vector instructions on doubles. */
@SuppressWarnings("ImmutableEnumChecker") // Operations are records of stateless functions.
public enum DoubleOpcode implements VectorOpcode {
  V_ADD_F64(0x164, floats((a, b) -> a.plus(b))),
  V_MUL_F64(0x165, floats((a, b) -> a.times(b))),
  V_MIN_F64(0x166, floatBits(2, (a, b, _) -> FloatOpcode.min(a, b))),
  V_MAX_F64(0x167, floatBits(2, (a, b, _) -> FloatOpcode.max(a, b))),
  V_FMA_F64(0x14c, floats((a, b, c) -> a.fma(b, c))),
  V_LDEXP_F64(
      0x168, typed(F64, List.of(F64, B32), (a, b, _) -> write(FloatParts.scale(read(a), b)))),
  V_FRACT_F64(VOP1 + 0x3e, floats(a -> a.minus(Floats.floor(a)))),
  V_FREXP_EXP_I32_F64(VOP1 + 0x3c, fromFloat(FloatParts::exponent)),
  V_FREXP_MANT_F64(VOP1 + 0x3d, floats(FloatParts::mantissa)),
  V_TRIG_PREOP_F64(
      0x174, typed(F64, List.of(F64, B32), (a, b, _) -> write(FloatParts.twoOverPi(read(a), b)))),

  V_RCP_F64(VOP1 + 0x2f, approximately(Floats::reciprocal)),
  V_RCP_CLAMP_F64(VOP1 + 0x30, approximately(a -> Floats.within(reciprocal(a), Double.MAX_VALUE))),
  V_RSQ_F64(VOP1 + 0x31, approximately(a -> reciprocal(a.sqrt()))),
  V_RSQ_CLAMP_F64(
      VOP1 + 0x32, approximately(a -> Floats.within(reciprocal(a.sqrt()), Double.MAX_VALUE))),
  V_SQRT_F64(VOP1 + 0x34, approximately(Expression::sqrt)),

  V_DIV_SCALE_F64(
      0x16e,
      doubles(floats(Division.DOUBLE::scale))
          .flag((_, b, c) -> Division.DOUBLE.scalesQuotient(read(b), read(c)))),
  V_DIV_FMAS_F64(0x170, doubles(floats(Division.DOUBLE::finish)).as(Form.READS_VCC)),
  V_DIV_FIXUP_F64(0x160, floats(Division.DOUBLE::fixUp)),

  V_CVT_I32_F64(VOP1 + 0x03, fromFloat(a -> a.to(Sort.I32))),
  V_CVT_U32_F64(VOP1 + 0x15, fromFloat(Floats::toUnsigned)),
  V_CVT_F64_I32(VOP1 + 0x04, toFloat(a -> a.to(Sort.F64))),
  V_CVT_F64_U32(VOP1 + 0x16, toFloat(a -> Floats.fromUnsigned(a, Sort.F64))),
  V_CVT_F32_F64(VOP1 + 0x0f, typed(F32, List.of(F64), (a, _, _) -> write(read(a).to(Sort.F32)))),
  V_CVT_F64_F32(VOP1 + 0x10, typed(F64, List.of(F32), (a, _, _) -> write(read(a).to(Sort.F64))));

  private final int code;
  private final VectorOperation operation;

  DoubleOpcode(int code, VectorOperation operation) {
    this.code = code;
    this.operation = operation;
  }

  DoubleOpcode(int code, Formula formula) {
    this(code, doubles(formula));
  }

  @Override
  public int code() {
    return code;
  }

  @Override
  public VectorOperation operation() {
    return operation;
  }

  private static Formula approximately(UnaryOperator<Expression> f) {
    return floats(a -> Approximations.roundDouble(f.apply(a)));
  }
}
