package dev.lowtide.reference;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Mangling;
import dev.lowtide.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The functions that stand for barriers and asynchronous copies in a {@link SourceProgram}. The
 * front end declares them in {@code observed.cl}.
 */
final class GroupCalls {
  private GroupCalls() {}

  /** What the work-items wait for, if the instruction makes them wait. */
  static @Nullable Meeting meeting(Assembler a, List<List<Scalar>> operands) {
    return switch (callee(a)) {
      case "__lowtide_observed_barrier" -> new Meeting.Barrier(a.source(), slot(operands, 0));
      case "__lowtide_observed_wait" ->
          new Meeting.WaitForCopies(
              slot(operands, 0), place(a, operands, 1), operands.get(1).getFirst().bits() / 8);
      default -> null;
    };
  }

  /** The event, if the instruction starts a copy. */
  static @Nullable Scalar copy(Assembler a, List<List<Scalar>> operands) {
    if (!callee(a).equals("__lowtide_observed_copy")) {
      return null;
    }
    boolean toLocal =
        a.source().operand(0).type().equals(new IrType.PointerType(AddressSpace.LOCAL));
    int one = a.constant(32, 1).slot();
    int stride = slot(operands, 4);
    Scalar event = a.fresh(a.resultBits());
    a.emit(
        new AsyncCopy.Start(
            place(a, operands, 0),
            place(a, operands, 1),
            slot(operands, 2),
            slot(operands, 3),
            toLocal ? one : stride,
            toLocal ? stride : one,
            slot(operands, 5),
            event.slot()));
    return event;
  }

  private static String callee(Assembler a) {
    return a.source().operation() instanceof Operation.Call call && call.callee().isDeclaration()
        ? Mangling.sourceName(call.callee().name())
        : "";
  }

  private static int slot(List<List<Scalar>> operands, int index) {
    return operands.get(index).getFirst().slot();
  }

  private static Place place(Assembler a, List<List<Scalar>> operands, int index) {
    return new Place(a.source(), slot(operands, index), 0, 1);
  }
}
