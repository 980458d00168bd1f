package dev.lowtide.ir.prepare;

import static dev.lowtide.ir.Operation.CastOpcode.INTTOPTR;
import static dev.lowtide.ir.Operation.CastOpcode.PTRTOINT;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.List;

/**
 * Writes what is done with SI's fat pointers as arithmetic on their 160 bits, and as {@link
 * BufferAccesses}. No sum carries from the offset into the descriptor.
 */
final class FatPointers {
  private static final IrType.IntType WHOLE = new IrType.IntType(160);
  private static final IrType.IntType DESCRIPTOR = new IrType.IntType(128);

  private FatPointers() {}

  static boolean expand(IrFunction function, DataLayout layout) {
    return layout.gpu() == Gpu.SI
        && Rewriter.expand(
            function,
            instruction ->
                makesOne(instruction) || BufferAccess.throughFatPointer(instruction) != null,
            (out, instruction) -> {
              BufferAccess access = BufferAccess.throughFatPointer(instruction);
              return access != null
                  ? BufferAccesses.replacement(out, instruction, access, layout)
                  : out.lanewise(instruction, operands -> made(out, instruction, operands));
            });
  }

  private static boolean makesOne(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.GetElementPtr _ ->
          instruction.type().scalar().equals(BufferAccess.FAT_POINTER);
      case Operation.Cast _ -> BufferAccess.makesFatPointer(instruction);
      default -> false;
    };
  }

  private static IrValue made(Rewriter out, Instruction instruction, List<IrValue> operands) {
    IrValue base = operands.getFirst();
    if (!(instruction.operation() instanceof Operation.GetElementPtr step)) {
      return joined(out, out.cast(PTRTOINT, base, DESCRIPTOR), Constant.zero(IrType.I32));
    }
    var narrow = new IrType.PointerType(AddressSpace.CONSTANT_32_BIT);
    IrValue[] parts = operands.toArray(IrValue[]::new);
    parts[0] = out.cast(INTTOPTR, offset(out, base), narrow);
    IrValue moved =
        out.emit(new Operation.GetElementPtr(step.sourceType(), Flags.NONE), narrow, parts);
    return joined(out, descriptor(out, base), out.cast(PTRTOINT, moved, IrType.I32));
  }

  private static IrValue joined(Rewriter out, IrValue descriptor, IrValue offset) {
    IrValue high =
        out.binary(Operation.IntOpcode.SHL, out.resize(false, descriptor, WHOLE), Integer.SIZE);
    IrValue bits = out.binary(Operation.IntOpcode.OR, high, out.resize(false, offset, WHOLE));
    return out.cast(INTTOPTR, bits, BufferAccess.FAT_POINTER);
  }

  /** As an i128. */
  static IrValue descriptor(Rewriter out, IrValue pointer) {
    IrValue bits = out.cast(PTRTOINT, pointer, WHOLE);
    return out.resize(false, out.binary(Operation.IntOpcode.LSHR, bits, Integer.SIZE), DESCRIPTOR);
  }

  static IrValue offset(Rewriter out, IrValue pointer) {
    return out.cast(PTRTOINT, pointer, IrType.I32);
  }
}
