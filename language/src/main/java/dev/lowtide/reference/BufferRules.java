package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Reach;
import dev.lowtide.launch.BufferUse;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a kernel to the {@link BufferUse} of one buffer. */
final class BufferRules {
  private final BufferUse use;

  /**
   * clang turns {@code out[i].x = 1} into a load of the vector, an insertion and a store. Such a
   * load is no read in the source.
   */
  private final Set<Instruction> loadsForLaneStores = new HashSet<>();

  private BufferRules(BufferUse use, IrFunction kernel) {
    this.use = use;
    Reach.functions(kernel).stream().flatMap(Reach::instructions).forEach(this::noteLaneStore);
  }

  /** Gives a buffer its rules, if it has any, and marks the bytes that hold no value. */
  static Memory apply(BufferUse use, Memory buffer, IrFunction kernel) {
    if (!use.equals(BufferUse.ANY)) {
      buffer.setRules(new BufferRules(use, kernel));
      BitSet unwritten = use.unwritten();
      for (int at = unwritten.nextSetBit(0);
          at >= 0 && at < buffer.bytes().length;
          at = unwritten.nextSetBit(at + 1)) {
        buffer.setDoubt(at, 1, Doubt.OpenBits.NEVER_WRITTEN);
      }
    }
    return buffer;
  }

  private void noteLaneStore(Instruction store) {
    if (!(store.operation() instanceof Operation.Store
        && store.operand(0) instanceof Instruction value
        && changesLanes(value))) {
      return;
    }
    Instruction base = value;
    while (changesLanes(base) && base.operand(0) instanceof Instruction earlier) {
      base = earlier;
    }
    if (base.operation() instanceof Operation.Load && base.operand(0).equals(store.operand(1))) {
      loadsForLaneStores.add(base);
    }
  }

  private static boolean changesLanes(Instruction instruction) {
    return instruction.operation() instanceof Operation.InsertElement
        || instruction.operation() instanceof Operation.ShuffleVector;
  }

  /** Why an access is not allowed, or null if it is. The optimizer may add harmless loads. */
  @Nullable String objection(WorkItem item, Instruction access, boolean writes) {
    if (writes && !use.mayWrite()) {
      return "read-only";
    }
    boolean reads =
        !writes
            || access.operation() instanceof Operation.AtomicRmw
            || access.operation() instanceof Operation.CompareExchange;
    return reads && !use.mayRead() && counts(item, access) ? "write-only" : null;
  }

  /** The doubt of what a load gives. Lanes that are only stored back stay as they were. */
  @Nullable Doubt ofLoad(WorkItem item, Instruction load, @Nullable Doubt doubt) {
    return doubt instanceof Doubt.OpenBits open
            && open.reason() == Latitude.UNINITIALIZED
            && !counts(item, load)
        ? new Doubt.OpenBits(open.mask(), Latitude.NEVER_WRITTEN, null)
        : doubt;
  }

  private boolean counts(WorkItem item, Instruction load) {
    return item.dispatch().races() != Races.RULED_OUT && !loadsForLaneStores.contains(load);
  }
}
