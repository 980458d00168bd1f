package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/**
 * One asynchronous copy of a work-group, of {@code count} elements of {@code size} bytes.
 *
 * @param given the event that the kernel passed, or 0 to ask for a new one
 */
record AsyncCopy(Instruction source, Side to, Side from, int size, int count, long given) {
  /** Where the elements lie, {@code step} bytes apart. */
  record Side(Memory memory, int offset, int step) {
    int at(int element) {
      return offset + element * step;
    }
  }

  /** The call that starts a copy. Strides count elements. */
  record Start(
      Place to,
      Place from,
      int size,
      int count,
      int toStride,
      int fromStride,
      int event,
      int result)
      implements Step {
    @Override
    public void run(WorkItem item) {
      Instruction source = to.source();
      int bytes = (int) item.bits(size);
      long elements = item.steering(count, source, "the length of the copy");
      Side read = side(item, from, bytes, elements, fromStride, false);
      Side written = side(item, to, bytes, elements, toStride, true);
      long given = item.steering(event, source, "invalid event: the copy");
      var copy = new AsyncCopy(source, written, read, bytes, (int) elements, given);
      item.set(result, item.group().copies().start(item, copy));
    }

    private static Side side(
        WorkItem item, Place place, int bytes, long elements, int strideSlot, boolean writes) {
      long stride = item.steering(strideSlot, place.source(), "the stride of the copy");
      // No object has 2^31 bytes, so a product that is cut off there is still out of bounds.
      long step = limited(limited(stride) * bytes);
      Memory memory =
          elements == 0 ? null : place.find(item, (limited(elements) - 1) * step + bytes, writes);
      return memory == null
          ? new Side(NOTHING, 0, 0)
          : new Side(memory, place.offset(item, memory), (int) step);
    }

    private static long limited(long unsigned) {
      return unsigned >>> 31 == 0 ? unsigned : 1L << 31;
    }
  }

  /** What an empty copy touches, wherever it points. */
  private static final Memory NOTHING = new Memory("", Memory.Kind.PRIVATE, new byte[0], 0, 1);

  /** The object in which one of two copies writes what the other touches, if any. */
  Optional<Memory> clashWith(AsyncCopy other) {
    if (overlaps(to, other, other.to) || overlaps(to, other, other.from)) {
      return Optional.of(to.memory());
    }
    return Optional.of(from.memory()).filter(_ -> overlaps(from, other, other.to));
  }

  private boolean overlaps(Side own, AsyncCopy other, Side theirs) {
    if (!own.memory().equals(theirs.memory())
        || own.offset() >= theirs.at(other.count - 1) + other.size
        || theirs.offset() >= own.at(count - 1) + size) {
      return false;
    }
    int base = Math.min(own.offset(), theirs.offset());
    return bytesOf(own, base).intersects(other.bytesOf(theirs, base));
  }

  private BitSet bytesOf(Side side, int base) {
    var bytes = new BitSet();
    for (int i = 0; i < count; i++) {
      bytes.set(side.at(i) - base, side.at(i) - base + size);
    }
    return bytes;
  }

  /** Reports a race with what the group has done since its last barrier, or with another group. */
  void requireNoRace(WorkItem item) {
    for (int i = 0; i < count; i++) {
      note(item, i, false);
    }
  }

  /** Moves the elements. From now on, only other work-groups can race with the copy. */
  void perform(WorkItem item) {
    item.spend(count, source);
    for (int i = 0; i < count; i++) {
      MemorySteps.requireInitialized(
          item, source, from.memory(), from.at(i), to.memory(), to.at(i), size);
      if (size >= Integer.BYTES && from.memory().isNeverWritten(from.at(i), size)) {
        MemorySteps.requireInitialized(
            item, source, to.memory(), to.at(i), from.memory().doubt(from.at(i), 4, source));
      }
      synchronized (to.memory()) {
        note(item, i, true);
        to.memory().copyFrom(from.memory(), from.at(i), to.at(i), size);
      }
    }
  }

  private void note(WorkItem item, int element, boolean isDone) {
    int read = from.at(element);
    int written = to.at(element);
    AccessHistory reads = from.memory().history();
    if (reads != null) {
      reads.noteCopy(item, source, read, size, AccessHistory.Effect.READ, isDone);
    }
    AccessHistory writes = to.memory().history();
    if (writes != null) {
      boolean same =
          Arrays.equals(
              from.memory().bytes(),
              read,
              read + size,
              to.memory().bytes(),
              written,
              written + size);
      AccessHistory.Effect effect =
          same ? AccessHistory.Effect.REWRITE : AccessHistory.Effect.WRITE;
      writes.noteCopy(item, source, written, size, effect, isDone);
    }
  }
}
