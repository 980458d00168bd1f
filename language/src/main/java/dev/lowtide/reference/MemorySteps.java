package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Instruction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The steps that allocate, address and touch memory, atomics aside. */
final class MemorySteps {
  private MemorySteps() {}

  /** Loads a value of up to 64 bits. */
  record Read(Place place, int result, int bits) implements Step {
    @Override
    public void run(WorkItem item) {
      int size = (bits + 7) / 8;
      Memory memory = place.find(item, size, false);
      if (memory == null) {
        item.set(result, 0);
        return;
      }
      int offset = place.offset(item, memory);
      note(item, place, memory, size, AccessHistory.Effect.READ);
      Doubt doubt = place.doubtOfValue(item, memory.doubt(offset, size, place.source()));
      BufferRules rules = memory.rules();
      if (rules != null) {
        doubt = rules.ofLoad(item, place.source(), doubt);
      }
      if (bits % 8 != 0) {
        doubt = Doubt.restrict(doubt, Doubt.maskOf(doubt) & Bits.mask(bits));
      }
      item.set(result, memory.read(offset, size) & Bits.mask(bits), doubt);
    }
  }

  /** Stores a value of up to 64 bits. The rest of its last byte is unspecified. */
  record Write(Place place, int value, int bits) implements Step {
    @Override
    public void run(WorkItem item) {
      int size = (bits + 7) / 8;
      Memory memory = place.find(item, size, true);
      if (memory == null) {
        return;
      }
      Doubt doubt = item.doubt(value);
      requireInitialized(item, place, memory, doubt);
      if (bits % 8 != 0) {
        doubt =
            Doubt.restrict(
                Doubt.mix(doubt, Doubt.OpenBits.UNDEF), Doubt.maskOf(doubt) | ~Bits.mask(bits));
      }
      int offset = place.offset(item, memory);
      AccessHistory history = memory.history();
      if (history == null) {
        memory.write(offset, size, item.bits(value), doubt);
        return;
      }
      synchronized (history.lock(offset)) {
        boolean same = memory.read(offset, size) == item.bits(value);
        note(
            item,
            place,
            memory,
            size,
            same ? AccessHistory.Effect.REWRITE : AccessHistory.Effect.WRITE);
        memory.write(offset, size, item.bits(value), doubt);
      }
    }
  }

  /** The padding of a stored struct or array, which becomes undefined. */
  record Pad(Place place, int size) implements Step {
    @Override
    public void run(WorkItem item) {
      Memory memory = place.find(item, size, true);
      if (memory != null) {
        memory.setDoubt(place.offset(item, memory), size, Doubt.OpenBits.UNDEF);
      }
    }
  }

  /** {@code memmove}, or {@code memcpy} if the ranges must be the same or apart. */
  record Copy(Place to, Place from, int length, boolean mayOverlap) implements Step {
    @Override
    public void run(WorkItem item) {
      long size = item.steering(length, to.source(), "the length");
      Memory source = size == 0 ? null : from.find(item, size, false);
      Memory target = size == 0 ? null : to.find(item, size, true);
      if (target == null) {
        return;
      }
      item.spend(size / 16, to.source());
      int offset = to.offset(item, target);
      if (source == null) {
        fill(target, offset, (int) size, 0, null);
        return;
      }
      int start = from.offset(item, source);
      if (!mayOverlap
          && source.equals(target)
          && start != offset
          && Math.abs(start - offset) < size) {
        item.undefined(to.source(), "the ranges of a memcpy overlap in " + target.name());
      }
      if (source.isNeverWritten(start, (int) size) && size >= 8) {
        requireInitialized(
            item, to, target, Doubt.OpenBits.unwritten(from.source(), source.name()));
      }
      requireInitialized(item, to.source(), source, start, target, offset, (int) size);
      note(item, from, source, (int) size, AccessHistory.Effect.READ);
      synchronized (target) {
        boolean same =
            Arrays.equals(
                source.bytes(),
                start,
                start + (int) size,
                target.bytes(),
                offset,
                offset + (int) size);
        note(
            item,
            to,
            target,
            (int) size,
            same ? AccessHistory.Effect.REWRITE : AccessHistory.Effect.WRITE);
        target.copyFrom(source, start, offset, (int) size);
      }
      Doubt ofAddress = from.doubtOfValue(item, null);
      if (ofAddress != null) {
        target.setDoubt(offset, (int) size, ofAddress);
      }
    }
  }

  /** {@code memset}. */
  record Fill(Place to, int value, int length) implements Step {
    @Override
    public void run(WorkItem item) {
      long size = item.steering(length, to.source(), "the length");
      Memory target = size == 0 ? null : to.find(item, size, true);
      if (target == null) {
        return;
      }
      item.spend(size / 16, to.source());
      requireInitialized(item, to, target, item.doubt(value));
      int offset = to.offset(item, target);
      synchronized (target) {
        boolean same = true;
        for (int i = 0; same && i < size; i++) {
          same = target.read(offset + i, 1) == item.bits(value);
        }
        note(
            item,
            to,
            target,
            (int) size,
            same ? AccessHistory.Effect.REWRITE : AccessHistory.Effect.WRITE);
        fill(target, offset, (int) size, item.bits(value), item.doubt(value));
      }
    }
  }

  /** An alloca of {@code count} elements. */
  record Allocate(
      Instruction source, String name, int result, int count, long elementSize, int alignment)
      implements Step {
    @Override
    public void run(WorkItem item) {
      long elements = item.steering(count, source, "the size of an alloca");
      boolean huge = Long.compareUnsigned(elements, PrivateStack.LIMIT) > 0;
      Memory memory = huge ? null : item.stack().allocate(name, elements * elementSize, alignment);
      if (memory == null) {
        throw item.fault(
            KernelFault.Kind.OUT_OF_BOUNDS,
            source,
            "the work-item needs more than " + PrivateStack.LIMIT + " bytes of private memory");
      }
      item.spend(memory.bytes().length / 256, source);
      item.set(result, memory.base(), memory);
    }
  }

  /**
   * Adds {@code index * stride + constant} to a pointer. The result keeps its object even outside
   * it, so that an access there can be reported with the object and the offset.
   *
   * @param mustNotWrap whether an offset that a 32-bit pointer cannot hold is poison
   */
  record Advance(
      Instruction source,
      Scalar result,
      int pointer,
      Scalar index,
      long stride,
      long constant,
      boolean mustNotWrap)
      implements Step {
    @Override
    public void run(WorkItem item) {
      long offset = Bits.signed(item.bits(index.slot()), index.bits()) * stride + constant;
      Doubt doubt = item.doubt(pointer);
      if (item.doubt(index.slot()) != null || !(doubt instanceof Memory)) {
        doubt = Doubt.mix(doubt instanceof Memory ? null : doubt, item.doubt(index.slot()));
      } else if (mustNotWrap && offset != (int) offset) {
        doubt = new Doubt.Poisoned(source);
      }
      item.set(result.slot(), (item.bits(pointer) + offset) & Bits.mask(result.bits()), doubt);
    }
  }

  /** Reports uninitialized memory that is about to become a result. */
  static void requireInitialized(WorkItem item, Place place, Memory memory, @Nullable Doubt doubt) {
    if (doubt != null) {
      requireInitialized(item, place.source(), memory, place.offset(item, memory), doubt);
    }
  }

  static void requireInitialized(
      WorkItem item, Instruction source, Memory memory, int offset, @Nullable Doubt doubt) {
    if (doubt instanceof Doubt.OpenBits open
        && open.reason() == Latitude.UNINITIALIZED
        && memory.kind() == Memory.Kind.BUFFER) {
      item.requireDefined(
          doubt, source, "the value written at offset " + offset + " of " + memory.name());
    }
  }

  /**
   * The same for bytes that are copied. A struct may be passed and copied with members unset, so
   * this only reports what was computed from uninitialized memory, or assigned from it on its own.
   */
  static void requireInitialized(
      WorkItem item, Instruction source, Memory from, int start, Memory to, int offset, int size) {
    for (int i = 0; i < size && !from.isExact() && to.kind() == Memory.Kind.BUFFER; i++) {
      if (from.doubtOfByte(start + i) instanceof Doubt.OpenBits open
          && open.origin() != null
          && !open.origin().read().type().isAggregate()) {
        requireInitialized(item, source, to, offset + i, open);
      }
    }
  }

  private static void fill(Memory memory, int offset, int size, long value, @Nullable Doubt doubt) {
    for (int i = 0; i < size; i++) {
      memory.write(offset + i, 1, value, doubt);
    }
  }

  private static void note(
      WorkItem item, Place place, Memory memory, int size, AccessHistory.Effect effect) {
    AccessHistory history = memory.history();
    if (history != null) {
      history.note(item, place.source(), place.offset(item, memory), size, effect);
    }
  }
}
