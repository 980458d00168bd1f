package dev.lowtide.ir;

import org.jspecify.annotations.Nullable;

/**
 * How a cast or {@code getelementptr} moves the pointer that is its first operand.
 *
 * @param offset the constant part, in bytes
 * @param strides the strides of the indices that are not constant, or-ed together
 */
public record PointerStep(long offset, long strides) {
  /** The step, or null if the instruction is not one. */
  public static @Nullable PointerStep of(Instruction instruction, DataLayout layout) {
    if (!(instruction.type() instanceof IrType.PointerType)) {
      return null;
    }
    return switch (instruction.operation()) {
      case Operation.Cast _ when instruction.operand(0).type() instanceof IrType.PointerType ->
          new PointerStep(0, 0);
      case Operation.GetElementPtr indexing -> of(instruction, indexing.sourceType(), layout);
      default -> null;
    };
  }

  private static PointerStep of(Instruction instruction, IrType sourceType, DataLayout layout) {
    long offset = 0;
    long strides = 0;
    IrType type = new IrType.ArrayType(sourceType, 0);
    for (IrValue index : instruction.operands().subList(1, instruction.operands().size())) {
      int member = 0;
      if (!(index instanceof Constant.IntConstant constant)) {
        strides |= layout.stride(type);
      } else if (type instanceof IrType.StructType) {
        member = constant.value().intValue();
        offset += layout.offset(type, member);
      } else {
        offset += constant.signed().longValue() * layout.stride(type);
      }
      type = type.member(member);
    }
    return new PointerStep(offset, strides);
  }
}
