package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.HashSet;
import java.util.Set;

/**
 * Turns the store of a large value that has just been loaded into a loop that moves it, and the
 * store of a large zero into one that clears. Otherwise each member would take instructions, and a
 * register.
 */
final class LargeCopies {
  private static final int LEAST_BYTES = 1024;

  private LargeCopies() {}

  static void expand(IrFunction function, DataLayout layout) {
    Set<Instruction> stores = new HashSet<>();
    for (BasicBlock block : function.blocks()) {
      Set<IrValue> fresh = new HashSet<>();
      for (Instruction instruction : block.instructions()) {
        if (instruction.operation() instanceof Operation.Store store
            && isLarge(store.access(), instruction.operand(0).type(), layout)
            && (fresh.contains(instruction.operand(0))
                || instruction.operand(0) instanceof Constant.Zero)) {
          stores.add(instruction);
        }
        if (instruction.operation() instanceof Operation.Load load
            && isLarge(load.access(), instruction.type(), layout)) {
          fresh.add(instruction);
        } else if (!fresh.isEmpty() && DeadCode.hasEffect(instruction)) {
          fresh.clear();
        }
      }
    }
    if (stores.isEmpty()) {
      return;
    }
    var out = new Rewriter(function);
    out.run(
        instruction -> {
          if (stores.contains(instruction)) {
            transfer(out, instruction, layout);
          } else {
            out.add(instruction);
          }
        });
    DeadCode.sweep(function.blocks());
  }

  private static boolean isLarge(MemoryAccess access, IrType type, DataLayout layout) {
    return !access.isVolatile() && !access.isAtomic() && layout.storeSize(type) >= LEAST_BYTES;
  }

  private static void transfer(Rewriter out, Instruction store, DataLayout layout) {
    IrType type = store.operand(0).type();
    int alignment = layout.alignment(((Operation.Store) store.operation()).access(), type);
    IrValue source = Constant.of(IrType.I8, 0);
    if (store.operand(0) instanceof Instruction load) {
      source = load.operand(0);
      MemoryAccess read = ((Operation.Load) load.operation()).access();
      alignment = Math.min(alignment, layout.alignment(read, type));
    }
    new MemoryTransfer(out, store.operand(1), source, alignment, false)
        .expand(
            Constant.of(IrType.I64, layout.storeSize(type)),
            !(source instanceof Constant.IntConstant));
  }
}
