package dev.lowtide.ir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/** What a function needs of its module. */
public final class Reach {
  private Reach() {}

  /** The function and all that it calls, directly or not. */
  public static SequencedSet<IrFunction> functions(IrFunction root) {
    SequencedSet<IrFunction> reached = new LinkedHashSet<>(List.of(root));
    Deque<IrFunction> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      callees(pending.pop()).filter(reached::add).forEach(pending::add);
    }
    return reached;
  }

  public static Stream<IrFunction> callees(IrFunction function) {
    return instructions(function)
        .<IrFunction>mapMulti(
            (instruction, callees) -> {
              if (instruction.operation() instanceof Operation.Call call) {
                callees.accept(call.callee());
              }
            });
  }

  /** The instructions in order; none if the function is unsupported. */
  public static Stream<Instruction> instructions(IrFunction function) {
    return function.unsupported() != null
        ? Stream.empty()
        : function.blocks().stream().flatMap(block -> block.instructions().stream());
  }

  /** The module without the functions and globals that {@code root} does not need. */
  public static IrModule module(IrModule module, IrFunction root) {
    SequencedSet<IrFunction> functions = functions(root);
    Set<GlobalVariable> globals = new HashSet<>();
    Deque<IrValue> pending = new ArrayDeque<>();
    functions.stream()
        .flatMap(Reach::instructions)
        .forEach(user -> pending.addAll(user.operands()));
    while (!pending.isEmpty()) {
      switch (pending.pop()) {
        case GlobalVariable global -> {
          if (globals.add(global) && global.unsupported() == null) {
            Optional.ofNullable(global.initializer()).ifPresent(pending::add);
          }
        }
        case Constant.Aggregate aggregate -> pending.addAll(aggregate.members());
        case Constant.Expression expression -> pending.addAll(expression.operands());
        default -> {}
      }
    }
    return new IrModule(
        module.file(),
        module.triple(),
        module.globals().stream().filter(globals::contains).toList(),
        List.copyOf(functions));
  }
}
