package dev.lowtide.ir.prepare;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DenormalMode;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes denormal operands zeros where the kernel's mode asks for that and the hardware will not do
 * it. The hardware is set to flush only if results may be flushed too, and it never flushes halves,
 * since it computes with them as floats.
 */
final class FlushedInputs {
  /** The intrinsics that only move or inspect the bits of a float. */
  private static final Pattern KEEPS_BITS =
      Pattern.compile(
          "llvm\\.(fabs|copysign|is\\.fpclass|amdgcn\\.class|amdgcn\\.exp(\\.compr)?|r600\\.store\\..*"
              + "|(experimental\\.)?vector\\.(?!reduce).*)");

  private FlushedInputs() {}

  static void expand(IrFunction function, Gpu gpu) {
    Set<IrType> types = new HashSet<>();
    for (IrType.FloatType type : List.of(IrType.HALF, IrType.FLOAT, IrType.DOUBLE)) {
      DenormalMode mode = function.denormalMode(type, gpu);
      if (mode.flushesInputs() && (!mode.flushes() || type.equals(IrType.HALF))) {
        types.add(type);
      }
    }
    if (types.isEmpty()) {
      return;
    }
    Predicate<IrValue> isAffected = operand -> types.contains(operand.type().scalar());
    Rewriter.expand(
        function,
        instruction -> computes(instruction) && instruction.hasOperand(isAffected),
        (out, instruction) -> {
          Instruction copy = instruction.copy();
          copy.operands().replaceAll(old -> isAffected.test(old) ? flushed(out, old) : old);
          return out.add(copy);
        });
  }

  private static boolean computes(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.FloatBinary _, Operation.FloatCompare _ -> true;
      case Operation.Cast cast ->
          cast.opcode() == Operation.CastOpcode.FPEXT
              || cast.opcode() == Operation.CastOpcode.FPTRUNC;
      case Operation.Call call -> !KEEPS_BITS.matcher(call.intrinsic()).matches();
      default -> false;
    };
  }

  static IrValue flushed(Rewriter out, IrValue value) {
    if (value.type() instanceof IrType.VectorType vector) {
      return out.vector(
          IntStream.range(0, vector.length())
              .mapToObj(lane -> flushed(out, out.lane(value, lane)))
              .toList());
    }
    int width = ((IrType.FloatType) value.type()).bits();
    var integer = new IrType.IntType(width);
    int fraction = width == 16 ? 10 : width == 32 ? 23 : 52;
    long sign = 1L << (width - 1);
    IrValue bits = out.cast(Operation.CastOpcode.BITCAST, value, integer);
    IrValue exponent =
        out.binary(Operation.IntOpcode.AND, bits, Constant.of(integer, sign - (1L << fraction)));
    IrValue kept =
        out.select(
            out.compare(Operation.IntPredicate.EQ, exponent, Constant.of(integer, 0)),
            out.binary(Operation.IntOpcode.AND, bits, Constant.of(integer, sign)),
            bits);
    return out.cast(Operation.CastOpcode.BITCAST, kept, value.type());
  }
}
