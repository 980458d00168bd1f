package dev.lowtide.ir.prepare;

import static dev.lowtide.ir.Operation.CastOpcode.BITCAST;
import static dev.lowtide.ir.Operation.CastOpcode.FPEXT;
import static dev.lowtide.ir.Operation.CastOpcode.FPTRUNC;
import static dev.lowtide.ir.Operation.IntOpcode.ADD;
import static dev.lowtide.ir.Operation.IntOpcode.AND;
import static dev.lowtide.ir.Operation.IntOpcode.LSHR;
import static dev.lowtide.ir.Operation.IntOpcode.OR;
import static dev.lowtide.ir.Operation.IntOpcode.SHL;
import static dev.lowtide.ir.Operation.IntOpcode.SUB;
import static dev.lowtide.ir.Operation.IntOpcode.XOR;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Writes arithmetic on {@code bfloat} as arithmetic on {@code float}, of which it is the upper
 * half. Afterwards such values are only moved, so the DAG takes them for integers.
 *
 * <p>A float has more than twice the digits, so rounding twice does no harm to the basic
 * operations. Where it would, the first rounding is <i>to odd</i>: an inexact value gets its last
 * bit set, and so cannot pass for a tie.
 */
final class BrainFloats {
  private static final Pattern MOVES_LANES =
      Pattern.compile("llvm\\.(experimental\\.)?vector\\.(?!reduce).*");
  private static final int FLOAT_DIGITS = 24;

  private final Rewriter out;
  private final Instruction origin;
  private final boolean flushes;

  private BrainFloats(Rewriter out, Instruction origin, boolean flushes) {
    this.out = out;
    this.origin = origin;
    this.flushes = flushes;
  }

  static boolean expand(IrFunction function, Gpu gpu) {
    boolean flushes = function.denormalMode(IrType.FLOAT, gpu).flushesInputs();
    return Rewriter.expand(
        function,
        BrainFloats::computes,
        (out, instruction) -> new BrainFloats(out, instruction, flushes).whole());
  }

  private static boolean computes(Instruction instruction) {
    boolean isArithmetic =
        switch (instruction.operation()) {
          case Operation.FloatBinary _, Operation.FloatNegate _, Operation.FloatCompare _ -> true;
          case Operation.Cast cast -> cast.opcode() != BITCAST;
          case Operation.Call _ -> true;
          default -> false;
        };
    return isArithmetic
        && (isBrain(instruction) || instruction.hasOperand(BrainFloats::isBrain))
        && !MOVES_LANES.matcher(IrBuilder.intrinsicOf(instruction)).matches();
  }

  private static boolean isBrain(IrValue value) {
    return value.type().scalar().equals(IrType.BFLOAT);
  }

  private IrValue whole() {
    String name = IrBuilder.intrinsicOf(origin);
    if (origin.type().equals(IrType.VOID) || name.equals("llvm.fptrunc.round")) {
      throw new InputException(origin.location(), name + " is not supported on bfloat");
    }
    if (name.startsWith("llvm.vector.reduce.")) {
      return reduction(name);
    }
    return origin.type().isAggregate() ? pair(name) : out.lanewise(origin, this::lane);
  }

  /** A sum or a product is rounded after each step, and an extreme is exact. */
  private IrValue reduction(String name) {
    IrValue lanes = each(origin.operands().getLast(), this::widen);
    if (origin.operands().size() == 1) {
      return round(out.call(name, IrType.FLOAT, lanes));
    }
    var opcode = name.endsWith("fadd") ? Operation.FloatOpcode.FADD : Operation.FloatOpcode.FMUL;
    IrValue total = origin.operand(0);
    for (int lane = 0; lane < lanes.type().lanes(); lane++) {
      total = round(real(opcode, widen(total), out.lane(lanes, lane)));
    }
    return total;
  }

  /** The two results of {@code frexp}, {@code modf} or {@code sincos}. */
  private IrValue pair(String name) {
    IrValue wide = each(origin.operand(0), this::widen);
    IrType second = origin.type().member(1);
    var type =
        new IrType.StructType(
            List.of(wide.type(), second.scalar().equals(IrType.BFLOAT) ? wide.type() : second),
            false);
    IrValue both = out.emit(out.callOf(name, origin.operation().flags(), type, wide), type, wide);
    IrValue result = new Constant.Undef(origin.type());
    for (int index = 0; index < 2; index++) {
      IrValue member =
          out.emit(new Operation.ExtractValue(List.of(index)), type.member(index), both);
      result =
          out.emit(
              new Operation.InsertValue(List.of(index)),
              origin.type(),
              result,
              member.type().equals(wide.type()) ? each(member, this::round) : member);
    }
    return result;
  }

  private IrValue each(IrValue value, UnaryOperator<IrValue> change) {
    return value.type() instanceof IrType.VectorType vector
        ? out.vector(
            IntStream.range(0, vector.length())
                .mapToObj(lane -> change.apply(out.lane(value, lane)))
                .toList())
        : change.apply(value);
  }

  private IrValue lane(List<IrValue> given) {
    IrValue[] x =
        given.stream().map(value -> isBrain(value) ? widen(value) : value).toArray(IrValue[]::new);
    IrType type = isBrain(origin) ? IrType.FLOAT : origin.type().scalar();
    String name = IrBuilder.intrinsicOf(origin);
    if (name.equals("llvm.fmuladd")) {
      IrValue product = widen(round(real(Operation.FloatOpcode.FMUL, x[0], x[1])));
      return round(real(Operation.FloatOpcode.FADD, product, x[2]));
    }
    IrValue result =
        switch (origin.operation()) {
          case Operation.Cast cast when cast.opcode() == FPEXT -> out.cast(FPEXT, x[0], type);
          case Operation.Cast cast when cast.opcode() == FPTRUNC -> toFloat(x[0]);
          case Operation.Cast cast when isBrain(origin) ->
              ofInteger(x[0], cast.opcode() == Operation.CastOpcode.SITOFP);
          case Operation.Call _ when name.equals("llvm.fma") -> toFloat(fusedSum(x));
          case Operation.Call call -> out.emit(out.callOf(name, call.flags(), type, x), type, x);
          default -> out.emit(origin.operation(), type, x);
        };
    boolean keepsPayload =
        origin.operation() instanceof Operation.FloatNegate
            || name.equals("llvm.fabs")
            || name.equals("llvm.copysign");
    return !isBrain(origin) ? result : keepsPayload ? upperHalf(bits(result)) : round(result);
  }

  private IrValue widen(IrValue brain) {
    return out.cast(
        BITCAST, with(SHL, out.resize(false, bits(brain), IrType.I32), 16), IrType.FLOAT);
  }

  /**
   * To nearest, with ties to even. A NaN must not carry into its sign, or lose all of its payload.
   */
  private IrValue round(IrValue single) {
    IrValue bits = bits(single);
    IrValue bias = with(ADD, with(AND, with(LSHR, bits, 16), 1), 0x7fff);
    IrValue isNaN = test(Operation.IntPredicate.UGT, with(AND, bits, 0x7fffffff), 0x7f800000);
    return upperHalf(out.select(isNaN, with(OR, bits, 0x400000), out.binary(ADD, bits, bias)));
  }

  private IrValue upperHalf(IrValue bits) {
    return out.cast(BITCAST, out.resize(false, with(LSHR, bits, 16), IrType.I16), IrType.BFLOAT);
  }

  /** A float as it is, or a double rounded to odd. */
  private IrValue toFloat(IrValue value) {
    if (value.type().equals(IrType.FLOAT)) {
      return flushes ? FlushedInputs.flushed(out, value) : value;
    }
    IrValue nearest = out.cast(FPTRUNC, value, IrType.FLOAT);
    IrValue odd =
        toOdd(
            nearest,
            real(Operation.FloatOpcode.FSUB, value, out.cast(FPEXT, nearest, value.type())));
    return flushes ? FlushedInputs.flushed(out, odd) : odd;
  }

  /** The product is exact as a double, and Knuth's two-sum gives the error of the sum. */
  private IrValue fusedSum(IrValue[] x) {
    IrValue product =
        real(
            Operation.FloatOpcode.FMUL,
            out.cast(FPEXT, x[0], IrType.DOUBLE),
            out.cast(FPEXT, x[1], IrType.DOUBLE));
    IrValue addend = out.cast(FPEXT, x[2], IrType.DOUBLE);
    IrValue sum = real(Operation.FloatOpcode.FADD, product, addend);
    IrValue part = real(Operation.FloatOpcode.FSUB, sum, product);
    return toOdd(
        sum,
        real(
            Operation.FloatOpcode.FADD,
            real(Operation.FloatOpcode.FSUB, product, real(Operation.FloatOpcode.FSUB, sum, part)),
            real(Operation.FloatOpcode.FSUB, addend, part)));
  }

  /** The odd one of the two floats around {@code nearest + error}. */
  private IrValue toOdd(IrValue nearest, IrValue error) {
    IrValue bits = bits(nearest);
    IrValue isInexact =
        out.emit(
            new Operation.FloatCompare(Operation.FloatPredicate.ONE, Flags.NONE),
            IrType.I1,
            error,
            Constant.zero(error.type()));
    IrValue isTooLarge =
        out.binary(
            XOR,
            test(Operation.IntPredicate.SLT, bits, 0),
            test(Operation.IntPredicate.SLT, bits(error), 0));
    IrValue inner = out.binary(SUB, bits, out.resize(false, isTooLarge, bits.type()));
    return out.cast(BITCAST, out.select(isInexact, with(OR, inner, 1), bits), nearest.type());
  }

  /** Rounds to odd among the integers that a float holds, and so converts exactly. */
  private IrValue ofInteger(IrValue number, boolean signed) {
    if (((IrType.IntType) number.type()).bits() <= FLOAT_DIGITS) {
      return out.cast(
          signed ? Operation.CastOpcode.SITOFP : Operation.CastOpcode.UITOFP, number, IrType.FLOAT);
    }
    var type = (IrType.IntType) number.type();
    IrValue isNegative = signed ? test(Operation.IntPredicate.SLT, number, 0) : Constant.of(false);
    IrValue size = out.select(isNegative, out.binary(SUB, Constant.zero(type), number), number);
    IrValue[] operands = {with(OR, size, 1 << (FLOAT_DIGITS - 1)), Constant.of(false)};
    IrValue zeros = out.emit(out.callOf("llvm.ctlz", Flags.NONE, type, operands), type, operands);
    IrValue dropped = out.binary(LSHR, with(LSHR, Constant.of(type, -1), FLOAT_DIGITS), zeros);
    // Adding the mask to the dropped bits carries into the last kept one, unless all are zero.
    IrValue sticky = out.binary(OR, size, out.binary(ADD, out.binary(AND, size, dropped), dropped));
    IrValue magnitude =
        out.cast(
            Operation.CastOpcode.UITOFP,
            out.binary(AND, sticky, with(XOR, dropped, -1)),
            IrType.FLOAT);
    return out.select(
        isNegative,
        out.emit(new Operation.FloatNegate(Flags.NONE), IrType.FLOAT, magnitude),
        magnitude);
  }

  private IrValue bits(IrValue real) {
    return out.cast(BITCAST, real, new IrType.IntType(((IrType.FloatType) real.type()).bits()));
  }

  private IrValue real(Operation.FloatOpcode opcode, IrValue x, IrValue y) {
    return out.emit(new Operation.FloatBinary(opcode, Flags.NONE), x.type(), x, y);
  }

  private IrValue with(Operation.IntOpcode opcode, IrValue x, long y) {
    return out.binary(opcode, x, Constant.of((IrType.IntType) x.type(), y));
  }

  private IrValue test(Operation.IntPredicate predicate, IrValue x, long y) {
    return out.compare(predicate, x, Constant.of((IrType.IntType) x.type(), y));
  }
}
