package dev.lowtide.ir.prepare;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a function one block that returns. An {@code unreachable} goes there too. */
final class SingleExit {
  private SingleExit() {}

  static void create(IrFunction function) {
    var out = new IrBuilder(new BasicBlock("exit"), function.location());
    for (BasicBlock block : function.blocks()) {
      if (block.terminator().operation() instanceof Operation.Unreachable) {
        block.instructions().removeLast();
        block.instructions().add(returnOfAnything(function));
      }
    }
    Instruction result =
        redirectReturns(function.blocks(), out.block(), function.returnType(), function.location());
    Instruction exit = out.create(new Operation.Return(), IrType.VOID);
    if (result != null) {
      exit.operands().add(out.add(result));
    }
    out.add(exit);
    function.blocks().add(out.block());
  }

  /** A {@code ret} for a place that no defined run gets to. */
  static Instruction returnOfAnything(IrFunction function) {
    Instruction exit = Instruction.of(new Operation.Return(), IrType.VOID, function.location());
    if (!function.returnType().equals(IrType.VOID)) {
      exit.operands().add(new Constant.Undef(function.returnType()));
    }
    return exit;
  }

  /** Turns each {@code ret} into a jump, and gives the phi of the results unless they are void. */
  static @Nullable Instruction redirectReturns(
      List<BasicBlock> blocks, BasicBlock target, IrType type, SourceLocation location) {
    var out = new IrBuilder(target, location);
    Instruction result = type.equals(IrType.VOID) ? null : out.createPhi(type);
    for (BasicBlock block : blocks) {
      if (block.terminator().operation() instanceof Operation.Return) {
        Instruction exit = block.instructions().removeLast();
        out.moveTo(block);
        out.locateAt(exit);
        out.jump(target);
        if (result != null) {
          IrBuilder.addInput(result, exit.operand(0), block);
        }
      }
    }
    return result;
  }
}
