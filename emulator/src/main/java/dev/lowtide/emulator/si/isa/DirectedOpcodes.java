package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.arithmetic.Floats.read;
import static dev.lowtide.emulator.arithmetic.Floats.write;
import static dev.lowtide.emulator.arithmetic.Formula.floatBits;
import static dev.lowtide.emulator.arithmetic.Formula.floats;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_ADD_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_F16_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_F32_I32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_CVT_F32_U32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_DIV_FMAS_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_FMA_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_LDEXP_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MAC_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MAC_LEGACY_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MADAK_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MADMK_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MAD_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MAD_LEGACY_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MULLIT_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MUL_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_MUL_LEGACY_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_SUBREV_F32;
import static dev.lowtide.emulator.si.isa.FloatOpcode.V_SUB_F32;

import dev.lowtide.emulator.arithmetic.Directed;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.arithmetic.Halves;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** What the instructions that heed the rounding mode compute, in code that may change it. */
public final class DirectedOpcodes {
  private static final Map<VectorOpcode, Formula.Ternary> VALUES = new HashMap<>();

  static {
    add(floats(Directed::sum), V_ADD_F32, DoubleOpcode.V_ADD_F64);
    add(floats((a, b) -> Directed.sum(a, b.negate())), V_SUB_F32);
    add(floats((a, b) -> Directed.sum(b, a.negate())), V_SUBREV_F32);
    add(floats(Directed::product), V_MUL_F32, DoubleOpcode.V_MUL_F64);
    add(floats(DirectedOpcodes::legacyProduct), V_MUL_LEGACY_F32);
    add(floats(Directed::fused), V_FMA_F32, DoubleOpcode.V_FMA_F64);
    add(multiplyAdd(Directed::product), V_MAD_F32, V_MAC_F32, V_MADMK_F32, V_MADAK_F32);
    add(multiplyAdd(DirectedOpcodes::legacyProduct), V_MAD_LEGACY_F32, V_MAC_LEGACY_F32);
    add(
        floatBits(2, (a, n, _) -> write(Directed.scaled(read(a), n, FloatParts.scale(read(a), n)))),
        V_LDEXP_F32,
        DoubleOpcode.V_LDEXP_F64);
    add(floats(Directed::narrowed), DoubleOpcode.V_CVT_F32_F64);
    add(Formula.toFloat(a -> Directed.narrowed(a.to(Sort.F64))), V_CVT_F32_I32);
    add(Formula.toFloat(a -> Directed.narrowed(Floats.fromUnsigned(a, Sort.F64))), V_CVT_F32_U32);
    add(
        Formula.ints(
            a ->
                Halves.narrow(a)
                    .plus(Directed.correction(read(a), Halves.fromHalf(Halves.narrow(a))))),
        V_CVT_F16_F32);
  }

  private DirectedOpcodes() {}

  public static VectorOperation operation(VectorOpcode opcode) {
    VectorOperation plain = opcode.operation();
    return new VectorOperation(
        plain.form(),
        plain.result(),
        plain.sources(),
        VALUES.getOrDefault(opcode, plain.value()),
        plain.flag());
  }

  /** Whether it heeds the mode too, but is modelled only for rounding to nearest. */
  public static boolean lacks(VectorOpcode opcode) {
    return opcode == V_DIV_FMAS_F32
        || opcode == DoubleOpcode.V_DIV_FMAS_F64
        || opcode == V_MULLIT_F32;
  }

  private static void add(Formula formula, VectorOpcode... opcodes) {
    Stream.of(opcodes).forEach(opcode -> VALUES.put(opcode, formula.function()));
  }

  private static Expression legacyProduct(Expression a, Expression b) {
    return a.eq(0).or(b.eq(0)).select(a.like(0), Directed.product(a, b));
  }

  private static Formula multiplyAdd(BinaryOperator<Expression> multiply) {
    return floatBits(
        3,
        (a, b, c) ->
            Floats.writeFlushed(
                Directed.sum(
                    multiply.apply(Floats.readFlushed(a), Floats.readFlushed(b)).flush(),
                    Floats.readFlushed(c))));
  }
}
