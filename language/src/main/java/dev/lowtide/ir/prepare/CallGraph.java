package dev.lowtide.ir.prepare;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds, before anything is copied, the calls that cannot be inlined. */
final class CallGraph {
  static final int MAX_INSTRUCTIONS = 1_000_000;

  /** A function whose calls are being followed, and its size so far with them inlined. */
  private static final class Visit {
    final IrFunction function;
    final Deque<Instruction> calls = new ArrayDeque<>();
    long size;

    Visit(IrFunction function) {
      this.function = function;
      for (BasicBlock block : new ControlFlow(function).reversePostOrder()) {
        size += block.instructions().size();
        block.instructions().stream().filter(Inliner::isFunctionCall).forEach(calls::add);
      }
    }
  }

  private CallGraph() {}

  static void requireInlinable(IrFunction kernel) {
    Map<IrFunction, Long> sizes = new HashMap<>();
    Set<IrFunction> entered = new HashSet<>(List.of(kernel));
    Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(kernel)));
    while (!path.isEmpty()) {
      Visit visit = path.getFirst();
      if (visit.size > MAX_INSTRUCTIONS) {
        throw new InputException(
            kernel.location(),
            kernel
                + " has more than the limit of "
                + MAX_INSTRUCTIONS
                + " instructions once its calls are inlined");
      }
      Instruction call = visit.calls.peek();
      if (call == null) {
        sizes.put(path.pop().function, visit.size);
        continue;
      }
      IrFunction callee = ((Operation.Call) call.operation()).callee();
      Long size = sizes.get(callee);
      if (size != null) {
        visit.size += size;
        visit.calls.pop();
      } else if (callee.isDeclaration()) {
        throw new InputException(call.location(), "call to " + callee + ", which is not defined");
      } else if (entered.add(callee)) {
        path.push(new Visit(callee));
      } else {
        throw new InputException(
            call.location(), "recursion is not supported: " + cycle(path, callee));
      }
    }
  }

  private static String cycle(Deque<Visit> path, IrFunction callee) {
    return path.reversed().stream()
            .map(visit -> visit.function)
            .dropWhile(function -> !function.equals(callee))
            .map(function -> function + " calls ")
            .collect(Collectors.joining())
        + callee;
  }
}
