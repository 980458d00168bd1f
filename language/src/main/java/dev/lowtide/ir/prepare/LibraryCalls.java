package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.library.Library;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Inlines the library's routines that have loops: {@code frem}, division of more than 64 bits, and
 * multiplication of more than 512. A DAG cannot gain blocks, so these go in before the control flow
 * is structured. The legalizer inlines the others.
 */
final class LibraryCalls {
  private static final int WIDEST_NATIVE_DIVISION = 64;

  /** Up to this width, multiplying by a constant's inverse is better than a loop. */
  private static final int WIDEST_INVERSE = 128;

  static final int WIDEST_UNROLLED_PRODUCT = 512;

  private LibraryCalls() {}

  static boolean inline(IrFunction function) {
    return Rewriter.expand(
        function,
        LibraryCalls::needsRoutine,
        (out, instruction) ->
            out.lanewise(instruction, operands -> lane(out, instruction, operands)));
  }

  private static boolean needsRoutine(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.FloatBinary binary -> binary.opcode() == Operation.FloatOpcode.FREM;
      case Operation.IntBinary binary ->
          switch (binary.opcode()) {
            case UDIV, UREM, SDIV, SREM ->
                isWide((IrType.IntType) instruction.type().scalar(), instruction.operand(1));
            case MUL ->
                ((IrType.IntType) instruction.type().scalar()).bits() > WIDEST_UNROLLED_PRODUCT
                    && instruction.operands().stream().noneMatch(LibraryCalls::isOneDigit);
            default -> false;
          };
      default -> false;
    };
  }

  /** Whether a product with this factor is a single row of the long multiplication. */
  private static boolean isOneDigit(IrValue factor) {
    return switch (factor) {
      case Constant.IntConstant constant ->
          constant.value().bitLength() <= Integer.SIZE || constant.value().bitCount() == 1;
      case Instruction instruction ->
          instruction.operation() instanceof Operation.Cast cast
              && cast.opcode() == Operation.CastOpcode.ZEXT
              && instruction.operand(0).type().equals(IrType.I32);
      default -> false;
    };
  }

  private static boolean isWide(IrType.IntType type, IrValue divisor) {
    boolean multiplies =
        divisor instanceof Constant.IntConstant constant
            && (type.bits() <= WIDEST_INVERSE
                || (constant.value().bitCount() == 1 && constant.signed().signum() > 0));
    return type.bits() > WIDEST_NATIVE_DIVISION && !multiplies;
  }

  private static IrValue lane(Rewriter out, Instruction origin, List<IrValue> operands) {
    IrValue x = operands.get(0);
    IrValue y = operands.get(1);
    if (!(origin.operation() instanceof Operation.IntBinary binary)) {
      return call(out, origin, "frem", x, y);
    }
    Operation.IntOpcode opcode = binary.opcode();
    if (opcode == Operation.IntOpcode.MUL) {
      var words =
          new IrType.IntType(
              Math.ceilDiv(((IrType.IntType) x.type()).bits(), Integer.SIZE) * Integer.SIZE);
      IrValue product =
          call(out, origin, "multiply", out.resize(false, x, words), out.resize(false, y, words));
      return out.resize(false, product, x.type());
    }
    boolean signed = opcode == Operation.IntOpcode.SDIV || opcode == Operation.IntOpcode.SREM;
    boolean remainder = opcode == Operation.IntOpcode.UREM || opcode == Operation.IntOpcode.SREM;
    return call(out, origin, "divide", x, y, Constant.of(signed), Constant.of(remainder));
  }

  /**
   * The routine's instructions take the place of {@code origin}, so an error names the user's line.
   */
  private static IrValue call(Rewriter out, Instruction origin, String name, IrValue... arguments) {
    IrFunction routine = Library.routine(name, arguments[0].type());
    Map<IrValue, IrValue> values = new HashMap<>();
    routine.parameters().forEach(parameter -> values.put(parameter, arguments[parameter.index()]));
    return requireNonNull(
        Inliner.splice(
            out,
            routine,
            routine.copyBlocks(values, instruction -> instruction.copyAt(origin)),
            origin));
  }
}
