package dev.lowtide.ir.prepare;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import java.util.function.Predicate;

/**
 * Makes {@code llvm.amdgcn.kill} a branch to the end. There a shader retires the lanes that took
 * such a branch, so that the stage after it does not see them.
 */
final class Kills {
  private Kills() {}

  static void expand(IrFunction function, Gpu gpu) {
    Predicate<Instruction> kills = call -> IrBuilder.intrinsicOf(call).equals("llvm.amdgcn.kill");
    if (gpu != Gpu.SI || !Rewriter.finds(function, kills)) {
      return;
    }
    IrValue lives = Rewriter.variable(function, Constant.of(IrType.I32, 1));
    Rewriter.expand(
        function,
        kills,
        (out, kill) -> {
          var killed = new BasicBlock("killed");
          var spared = new BasicBlock("spared");
          out.branch(kill.operand(0), spared, killed);
          out.start(killed);
          IrValue mark = out.store(Constant.of(IrType.I32, 0), lives, MemoryAccess.plain(0));
          out.add(SingleExit.returnOfAnything(function));
          out.start(spared);
          return mark;
        });
    if (function.isShader()) {
      SingleExit.create(function);
      var out = new IrBuilder(function.blocks().getLast(), function.location());
      Instruction exit = out.block().instructions().removeLast();
      out.call(
          IntrinsicSignatures.INTERNAL + "retire",
          IrType.VOID,
          out.load(IrType.I32, lives, MemoryAccess.plain(0)));
      out.add(exit);
    }
  }
}
