package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.List;

/**
 * Ends a block after each barrier of a group or a wave, so that an executor can stop a work-item
 * there.
 */
final class Barriers {
  private Barriers() {}

  static void endBlocks(IrFunction function) {
    if (!Rewriter.finds(function, Barriers::isBarrier)) {
      return;
    }
    var out = new Rewriter(function);
    out.run(
        instruction -> {
          if (isBarrier(out.add(instruction))) {
            var next = new BasicBlock("released");
            out.jump(next);
            out.start(next);
          }
        });
  }

  static boolean isBarrier(Instruction instruction) {
    return isOfGroup(instruction)
        || IrBuilder.intrinsicOf(instruction).equals(WaveOperations.OFFER);
  }

  static boolean isOfGroup(Instruction instruction) {
    WorkItemIntrinsic intrinsic = WorkItemIntrinsic.of(instruction);
    return intrinsic != null && intrinsic.kind() == WorkItemIntrinsic.Kind.BARRIER;
  }

  static boolean endsWithBarrier(BasicBlock block) {
    List<Instruction> instructions = block.instructions();
    return instructions.size() > 1 && isBarrier(instructions.get(instructions.size() - 2));
  }
}
