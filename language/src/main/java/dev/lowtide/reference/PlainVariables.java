package dev.lowtide.reference;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Reach;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in registers the variables of a source that are only read and written whole. Unoptimized IR
 * has an alloca for each, and most of its instructions touch one, so this saves most of its time.
 */
final class PlainVariables {
  private record Variable(String name, List<Scalar> lanes) {}

  private record Read(Instruction source, String name, int variable, int result) implements Step {
    @Override
    @SuppressWarnings("ReferenceEquality") // Only Forget sets this mark, and always the same one.
    public void run(WorkItem item) {
      Doubt doubt = item.doubt(variable);
      item.set(
          result,
          item.bits(variable),
          doubt == Doubt.OpenBits.NEVER_WRITTEN ? Doubt.OpenBits.unwritten(source, name) : doubt);
    }
  }

  private record Write(int variable, int value) implements Step {
    @Override
    public void run(WorkItem item) {
      item.set(variable, item.bits(value), item.doubt(value));
    }
  }

  private record Forget(int variable) implements Step {
    @Override
    public void run(WorkItem item) {
      item.set(variable, 0, Doubt.OpenBits.NEVER_WRITTEN);
    }
  }

  private final Map<IrValue, Variable> variables = new HashMap<>();

  PlainVariables(TranslatedKernel translation, IrFunction function) {
    for (Instruction instruction : function.entry().instructions()) {
      if (instruction.operation() instanceof Operation.Alloca(IrType type, _)
          && !type.isAggregate()
          && translation.layout().bits(type.scalar()) <= Long.SIZE
          && instruction.operand(0) instanceof Constant.IntConstant count
          && count.value().intValue() == 1) {
        variables.put(
            instruction,
            new Variable(translation.nameOfPrivate(instruction.name()), translation.fresh(type)));
      }
    }
    Reach.instructions(function).forEach(this::dropThoseThatEscape);
  }

  private void dropThoseThatEscape(Instruction user) {
    for (int i = 0; i < user.operands().size(); i++) {
      if (user.operand(i) instanceof Instruction used
          && used.operation() instanceof Operation.Alloca(IrType type, _)) {
        boolean isPlain =
            switch (user.operation()) {
              case Operation.Load load -> user.type().equals(type) && !load.access().isAtomic();
              case Operation.Store _ -> i == 1 && user.operand(0).type().equals(type);
              default -> marksLifetime(user);
            };
        if (!isPlain) {
          variables.remove(used);
        }
      }
    }
  }

  private static boolean marksLifetime(Instruction instruction) {
    return instruction.operation() instanceof Operation.Call call
        && call.intrinsic().startsWith("llvm.lifetime.");
  }

  /** The instruction's result, or null if it has nothing to do with these variables. */
  @Nullable List<Scalar> translate(Assembler a, Function<IrValue, List<Scalar>> values) {
    Instruction source = a.source();
    Variable variable =
        variables.get(
            source.operation() instanceof Operation.Alloca || source.operands().isEmpty()
                ? source
                : source.operands().getLast());
    if (variable == null) {
      return null;
    }
    List<Scalar> lanes = variable.lanes();
    switch (source.operation()) {
      case Operation.Load _ -> {
        List<Scalar> result = lanes.stream().map(lane -> a.fresh(lane.bits())).toList();
        for (int i = 0; i < lanes.size(); i++) {
          a.emit(new Read(source, variable.name(), lanes.get(i).slot(), result.get(i).slot()));
        }
        return result;
      }
      case Operation.Store _ -> {
        List<Scalar> value = values.apply(source.operand(0));
        for (int i = 0; i < lanes.size(); i++) {
          a.emit(new Write(lanes.get(i).slot(), value.get(i).slot()));
        }
      }
      default -> lanes.forEach(lane -> a.emit(new Forget(lane.slot())));
    }
    return List.of();
  }
}
