package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.GetElementPtr;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds the subscripts of an access, such as {@code s[i].rows[y][x]}, to the lengths of their
 * arrays. IR has no such rule, and the optimizer relies on that, so this is only for a source.
 */
final class InnerArrays {
  /** A {@code getelementptr}, as an instruction or as a constant. */
  private record Subscripts(IrType type, List<? extends IrValue> operands, String name) {
    static @Nullable Subscripts of(IrValue pointer) {
      return switch (pointer) {
        case Instruction step when step.operation() instanceof GetElementPtr indexing ->
            new Subscripts(indexing.sourceType(), step.operands(), step.name());
        case Constant.Expression(GetElementPtr indexing, _, List<Constant> operands) ->
            new Subscripts(indexing.sourceType(), operands, "");
        default -> null;
      };
    }

    /** Whether it only picks a part of what its pointer points to, without moving that first. */
    boolean staysInPlace() {
      return operands.size() < 2
          || (operands.get(1) instanceof Constant.IntConstant first && first.value().signum() == 0);
    }

    boolean picksMember() {
      return type instanceof IrType.StructType && operands.size() == 3;
    }

    boolean picksLastMember() {
      return picksMember()
          && ((Constant.IntConstant) operands.getLast()).value().intValue()
              == type.memberCount() - 1;
    }
  }

  private record Check(Instruction source, int pointer, Scalar index, int length, String array)
      implements Step {
    @Override
    public void run(WorkItem item) {
      long value = Bits.signed(item.bits(index.slot()), index.bits());
      // An access that leaves its whole object reports that itself.
      if ((value < 0 || value >= length)
          && item.doubt(pointer) instanceof Memory memory
          && item.bits(pointer) >= memory.base()
          && item.bits(pointer) < memory.end()) {
        item.report(
            KernelFault.Kind.OUT_OF_BOUNDS,
            source,
            "out of bounds: index %s of %s, which has %s elements, in %s"
                .formatted(value, array, length, memory.name()));
      }
    }
  }

  private record LaneCheck(Instruction source, Scalar index, int lanes) implements Step {
    @Override
    public void run(WorkItem item) {
      long value = Bits.signed(item.bits(index.slot()), index.bits());
      if (value < 0 || value >= lanes) {
        item.report(
            KernelFault.Kind.OUT_OF_BOUNDS,
            source,
            "out of bounds: index %s of a vector, which has %s elements".formatted(value, lanes));
      }
    }
  }

  private InnerArrays() {}

  /** Emits the checks for the instruction, if it touches memory or picks a lane of a vector. */
  static void check(Assembler a, SourceProgram program, Function<IrValue, List<Scalar>> values) {
    Instruction source = a.source();
    List<IrValue> operands = source.operands();
    if ((source.operation() instanceof Operation.ExtractElement
            || source.operation() instanceof Operation.InsertElement)
        && !(operands.getLast() instanceof Constant)) {
      a.emit(
          new LaneCheck(
              source,
              values.apply(operands.getLast()).getFirst(),
              operands.getFirst().type().lanes()));
    }
    List<IrValue> pointers =
        switch (source.operation()) {
          case Operation.Load _, Operation.AtomicRmw _, Operation.CompareExchange _ ->
              operands.subList(0, 1);
          case Operation.Store _ -> operands.subList(1, 2);
          case Operation.Call call when call.intrinsic().startsWith("llvm.mem") ->
              operands.subList(0, 2);
          default -> List.of();
        };
    for (IrValue pointer : pointers) {
      Subscripts step = Subscripts.of(pointer);
      while (step != null) {
        Subscripts outer = Subscripts.of(step.operands().getFirst());
        if (step.type() instanceof IrType.ArrayType array
            && step.operands().size() > 2
            && !isOpenEnded(array, outer)) {
          a.emit(
              new Check(
                  source,
                  values.apply(pointer).getFirst().slot(),
                  values.apply(step.operands().get(2)).getFirst(),
                  array.length(),
                  outer != null && outer.picksMember() && !outer.name().isEmpty()
                      ? "the member " + program.identifier(outer.name())
                      : "an inner array"));
        }
        step = step.staysInPlace() ? outer : null;
      }
    }
  }

  /** By custom, a last member of one element stands for as many as the buffer has room for. */
  private static boolean isOpenEnded(IrType.ArrayType array, @Nullable Subscripts outer) {
    return array.length() == 0 || (array.length() == 1 && outer != null && outer.picksLastMember());
  }
}
