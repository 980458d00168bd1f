package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.AtomicOpcode;
import dev.lowtide.ir.Operation.AtomicRmw;
import org.jspecify.annotations.Nullable;

/** Reads a value, computes another from it and writes that, with nothing in between. */
final class AtomicStep implements Step {
  private static final Doubt.OpenBits ORDER = new Doubt.OpenBits(Latitude.ATOMIC_ORDER);

  private final Place place;
  private final Scalar old;
  private final Step[] update;
  private final @Nullable Scalar updated;

  /** An atomic load has no {@code updated} value. */
  AtomicStep(Place place, Scalar old, Step[] update, @Nullable Scalar updated) {
    this.place = place;
    this.old = old;
    this.update = update;
    this.updated = updated;
  }

  /** Whether two atomics leave the same value in memory in either order. */
  static boolean commute(Operation first, Operation second) {
    return first instanceof AtomicRmw one
        && second instanceof AtomicRmw other
        && switch (one.opcode()) {
          case ADD, SUB -> other.opcode() == AtomicOpcode.ADD || other.opcode() == AtomicOpcode.SUB;
          case AND, OR, XOR, MAX, MIN, UMAX, UMIN -> one.opcode() == other.opcode();
          default -> false;
        };
  }

  @Override
  public void run(WorkItem item) {
    Memory memory = place.find(item, old.bits() / 8, updated != null);
    if (memory == null) {
      item.set(old.slot(), 0);
      return;
    }
    synchronized (memory) {
      exchange(item, memory, place.offset(item, memory), old.bits() / 8);
    }
    if (item.dispatch().isContended(place.source())) {
      item.set(old.slot(), item.bits(old.slot()), ORDER);
    }
  }

  private void exchange(WorkItem item, Memory memory, int offset, int size) {
    Instruction source = place.source();
    long before = memory.read(offset, size);
    item.set(old.slot(), before, place.doubtOfValue(item, memory.doubt(offset, size, source)));
    Step.runAll(update, item);
    // A compare-and-exchange that fails only reads.
    boolean writes =
        updated != null
            && !(source.operation() instanceof Operation.CompareExchange
                && item.bits(updated.slot()) == before);
    AccessHistory history = memory.history();
    AccessHistory.Effect effect = writes ? AccessHistory.Effect.WRITE : AccessHistory.Effect.READ;
    boolean orderMatters = history != null && history.note(item, source, offset, size, effect);
    AtomicChains chains = item.dispatch().chains();
    if (chains != null) {
      chains.noteAtomic(item, source, memory, offset, writes);
    }
    if (updated != null) {
      Doubt doubt = item.doubt(updated.slot());
      MemorySteps.requireInitialized(item, place, memory, doubt);
      boolean open = orderMatters && item.dispatch().tracksLatitude();
      memory.write(offset, size, item.bits(updated.slot()), open ? ORDER : doubt);
    }
  }
}
