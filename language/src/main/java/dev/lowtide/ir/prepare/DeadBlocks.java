package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes the edges that no defined run takes, and then the blocks that nothing reaches. */
final class DeadBlocks {
  private DeadBlocks() {}

  /** Leaves the blocks in reverse post-order. */
  static void remove(IrFunction function) {
    function.blocks().forEach(DeadBlocks::foldBranch);
    var flow = new ControlFlow(function);
    function.blocks().clear();
    function.blocks().addAll(flow.reversePostOrder());
    for (BasicBlock block : function.blocks()) {
      for (Instruction phi : block.phis()) {
        List<IrValue> values = List.copyOf(phi.operands());
        List<BasicBlock> sources = List.copyOf(phi.blocks());
        phi.operands().clear();
        phi.blocks().clear();
        for (int i = 0; i < values.size(); i++) {
          if (flow.isReachable(sources.get(i)) && sources.get(i).successors().contains(block)) {
            IrBuilder.addInput(phi, values.get(i), sources.get(i));
          }
        }
      }
    }
  }

  private static void foldBranch(BasicBlock block) {
    Instruction branch = block.terminator();
    BasicBlock target = branch.operation() instanceof Operation.Branch ? onlyTarget(branch) : null;
    if (target != null) {
      block.instructions().removeLast();
      var out = new IrBuilder(block, branch.location());
      out.locateAt(branch);
      out.jump(target);
    }
  }

  private static @Nullable BasicBlock onlyTarget(Instruction branch) {
    BasicBlock ifTrue = branch.blocks().get(0);
    BasicBlock ifFalse = branch.blocks().get(1);
    if (branch.operand(0) instanceof Constant.IntConstant condition) {
      return condition.value().signum() != 0 ? ifTrue : ifFalse;
    }
    if (ifTrue.equals(ifFalse) || isUnreachable(ifFalse)) {
      return ifTrue;
    }
    return isUnreachable(ifTrue) ? ifFalse : null;
  }

  private static boolean isUnreachable(BasicBlock block) {
    return block.instructions().getFirst().operation() instanceof Operation.Unreachable;
  }
}
