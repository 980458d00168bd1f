package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes the phis that have only one value, and the instructions that nothing needs. */
final class DeadCode {
  private DeadCode() {}

  static void remove(IrFunction function) {
    removeTrivialPhis(function.blocks());
    sweep(function.blocks());
  }

  /** Keeps what has an effect, and what that uses. */
  static void sweep(List<BasicBlock> blocks) {
    Deque<Instruction> waiting = new ArrayDeque<>();
    int count = 0;
    for (BasicBlock block : blocks) {
      count += block.instructions().size();
      block.instructions().stream().filter(DeadCode::hasEffect).forEach(waiting::add);
    }
    Set<Instruction> live = HashSet.newHashSet(count);
    live.addAll(waiting);
    while (!waiting.isEmpty()) {
      for (IrValue operand : waiting.pop().operands()) {
        if (operand instanceof Instruction used && live.add(used)) {
          waiting.push(used);
        }
      }
    }
    for (BasicBlock block : blocks) {
      block.instructions().retainAll(live);
    }
  }

  static boolean hasEffect(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.Load load -> load.access().isVolatile() || load.access().isAtomic();
      case Operation.AtomicRmw _, Operation.CompareExchange _ -> true;
      case Operation.Call call ->
          instruction.type().equals(IrType.VOID)
              || call.intrinsic().contains(".atomic")
              || instruction.hasOperand(
                  operand -> operand.type().scalar() instanceof IrType.PointerType);
      default -> instruction.type().equals(IrType.VOID);
    };
  }

  private static void removeTrivialPhis(List<BasicBlock> blocks) {
    List<Instruction> phis = blocks.stream().flatMap(block -> block.phis().stream()).toList();
    var substitution = new Substitution();
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Instruction phi : phis) {
        IrValue only = substitution.replaces(phi) ? null : onlyValue(phi, substitution);
        if (only != null) {
          substitution.put(phi, only);
          changed = true;
        }
      }
    }
    substitution.applyTo(blocks);
  }

  private static @Nullable IrValue onlyValue(Instruction phi, Substitution substitution) {
    IrValue only = null;
    for (IrValue operand : phi.operands()) {
      IrValue value = substitution.resolve(operand);
      if (!value.equals(phi) && !value.equals(only)) {
        if (only != null) {
          return null;
        }
        only = value;
      }
    }
    return only;
  }
}
