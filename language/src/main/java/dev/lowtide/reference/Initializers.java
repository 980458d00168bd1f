package dev.lowtide.reference;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Constant.Aggregate;
import dev.lowtide.ir.Constant.Expression;
import dev.lowtide.ir.Constant.FloatConstant;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.Constant.Poison;
import dev.lowtide.ir.Constant.Undef;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import java.util.function.BiConsumer;

/** Lays the initializers of globals out in memory. */
final class Initializers {
  private Initializers() {}

  /** Visits the smallest parts that start at a byte of their own, with their offsets. */
  static void forEachPart(
      DataLayout layout, Constant constant, int offset, BiConsumer<Constant, Integer> visitor) {
    if (constant instanceof Aggregate aggregate
        && MemoryOperations.isStoredByMembers(layout, constant.type())) {
      for (int i = 0; i < aggregate.members().size(); i++) {
        forEachPart(
            layout,
            aggregate.members().get(i),
            offset + (int) layout.offset(constant.type(), i),
            visitor);
      }
    } else {
      visitor.accept(constant, offset);
    }
  }

  /** Whether a part's bytes are known without running any step. */
  static boolean isLiteral(Constant part) {
    return !(part instanceof GlobalVariable
        || part instanceof Expression
        || part instanceof Aggregate);
  }

  /** Writes the literal parts into memory that holds zeros. */
  static void write(DataLayout layout, Constant initializer, Memory memory) {
    forEachPart(
        layout,
        initializer,
        0,
        (part, offset) -> {
          int size = (int) layout.storeSize(part.type());
          switch (part) {
            case IntConstant integer -> {
              for (int at = 0; at < size; at += 8) {
                memory.write(
                    offset + at,
                    Math.min(8, size - at),
                    integer.value().shiftRight(8 * at).longValue(),
                    null);
              }
            }
            case FloatConstant real -> memory.write(offset, size, real.bits(), null);
            case Undef _, Poison _ -> memory.setDoubt(offset, size, Doubt.OpenBits.UNDEF);
            default -> {}
          }
        });
  }
}
