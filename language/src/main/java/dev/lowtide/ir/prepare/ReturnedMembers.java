package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Lets the one {@code ret} of a shader list the scalars and vectors in its struct or array. */
final class ReturnedMembers {
  private ReturnedMembers() {}

  static void spread(IrFunction function) {
    if (!function.returnType().isAggregate()) {
      return;
    }
    BasicBlock last = function.blocks().getLast();
    Instruction exit = last.instructions().removeLast();
    var out = new IrBuilder(last, exit.location());
    Deque<IrValue> pending = new ArrayDeque<>(exit.operands());
    exit.operands().clear();
    while (!pending.isEmpty()) {
      IrValue value = pending.pop();
      if (!value.type().isAggregate()) {
        exit.operands().add(value);
        continue;
      }
      for (int index = value.type().memberCount() - 1; index >= 0; index--) {
        pending.push(
            out.emit(
                new Operation.ExtractValue(List.of(index)), value.type().member(index), value));
      }
    }
    out.add(exit);
  }
}
