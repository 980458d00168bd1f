package dev.lowtide.ir.prepare;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.PointerStep;
import java.util.Set;

/** Turns {@code memcpy}, {@code memmove} and {@code memset} into loads and stores. */
final class MemoryIntrinsics {
  private static final Set<String> NAMES =
      Set.of(
          "llvm.memcpy", "llvm.memcpy.inline", "llvm.memmove", "llvm.memset", "llvm.memset.inline");

  /** No access gains from a larger alignment. */
  private static final int ENOUGH = 16;

  private static final int LONGEST_TRAIL = 16;

  private MemoryIntrinsics() {}

  static void expand(IrFunction function, DataLayout layout) {
    if (!Rewriter.finds(function, MemoryIntrinsics::isTransfer)) {
      return;
    }
    var out = new Rewriter(function);
    out.run(
        instruction -> {
          if (instruction.operation() instanceof Operation.Call call && isTransfer(instruction)) {
            IrValue target = instruction.operand(0);
            IrValue source = instruction.operand(1);
            int alignment = alignment(target, layout);
            if (source.type() instanceof IrType.PointerType) {
              alignment = Math.min(alignment, alignment(source, layout));
            }
            boolean isVolatile = instruction.operands().getLast().equals(Constant.of(true));
            new MemoryTransfer(out, target, source, alignment, isVolatile)
                .expand(instruction.operand(2), call.intrinsic().equals("llvm.memmove"));
          } else {
            out.add(instruction);
          }
        });
  }

  private static boolean isTransfer(Instruction instruction) {
    return instruction.operation() instanceof Operation.Call call
        && NAMES.contains(call.intrinsic());
  }

  /** What is known of a pointer's alignment from its base and the steps from there. */
  private static int alignment(IrValue pointer, DataLayout layout) {
    long mayBeSet = ENOUGH;
    IrValue base = pointer;
    for (int i = 0; i < LONGEST_TRAIL && base instanceof Instruction instruction; i++) {
      PointerStep step = PointerStep.of(instruction, layout);
      if (step == null) {
        break;
      }
      mayBeSet |= step.offset() | step.strides();
      base = instruction.operand(0);
    }
    mayBeSet |=
        switch (base) {
          case GlobalVariable global -> layout.alignment(global);
          case Parameter parameter -> Math.max(1, parameter.attributes().alignment());
          case Instruction origin when origin.operation() instanceof Operation.Alloca alloca ->
              layout.alignment(alloca);
          default -> 1;
        };
    return (int) Long.lowestOneBit(mayBeSet);
  }
}
