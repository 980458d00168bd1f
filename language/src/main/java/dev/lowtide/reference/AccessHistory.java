package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Store;
import java.util.Arrays;

/**
 * Finds data races on one object. Two accesses are concurrent if they come from different
 * work-groups, or from different work-items with no barrier between them. For each cell it is
 * enough to remember the last read and write, and for each an earlier one that is concurrent with
 * it.
 */
final class AccessHistory {
  private static final int PAGE_BITS = 12;
  private static final int ITEM_BITS = 11;
  private static final int EPOCH_BITS = 24;
  private static final int GROUP_SHIFT = ITEM_BITS + EPOCH_BITS;

  /** The planes of a page. Each is followed by the plane of the earlier, concurrent accesses. */
  private static final int WRITES = 0;

  private static final int READS = 2;

  /**
   * What an access does. A store of the bytes that are already there is harmless to other stores.
   */
  enum Effect {
    READ,
    WRITE,
    REWRITE
  }

  /** The accesses to 4 KiB, by words until something smaller is touched. */
  private static final class Page {
    private final int size;
    private int cellShift = 2;
    private final long[][] stamps = new long[4][];
    private final Instruction[][] sources = new Instruction[4][];

    Page(int size) {
      this.size = size;
    }

    long stamp(int plane, int cell) {
      return stamps[plane] == null ? 0 : stamps[plane][cell];
    }

    void put(int plane, int cell, long stamp, Instruction source) {
      if (stamps[plane] == null) {
        stamps[plane] = new long[((size + 3) & -4) >> cellShift];
        sources[plane] = new Instruction[stamps[plane].length];
      }
      stamps[plane][cell] = stamp;
      sources[plane][cell] = source;
    }

    void splitIntoBytes() {
      cellShift = 0;
      for (int plane = 0; plane < stamps.length; plane++) {
        long[] oldStamps = stamps[plane];
        Instruction[] oldSources = sources[plane];
        if (oldStamps != null) {
          stamps[plane] = new long[4 * oldStamps.length];
          sources[plane] = new Instruction[4 * oldStamps.length];
          Arrays.setAll(stamps[plane], cell -> oldStamps[cell / 4]);
          Arrays.setAll(sources[plane], cell -> oldSources[cell / 4]);
        }
      }
    }
  }

  private final Memory memory;
  private final Page[] pages;

  AccessHistory(Memory memory) {
    this.memory = memory;
    int size = memory.bytes().length;
    pages = new Page[(size >> PAGE_BITS) + 1];
    Arrays.setAll(pages, i -> new Page(Math.min(1 << PAGE_BITS, size - (i << PAGE_BITS))));
  }

  /** Whether a stamp has room for these numbers. */
  static boolean canStamp(long groups, long groupSize) {
    return groups < 1L << (63 - GROUP_SHIFT) && groupSize <= 1 << ITEM_BITS;
  }

  /** What to hold while the bytes at {@code offset} are compared, noted and written as one. */
  Object lock(int offset) {
    return pages[offset >> PAGE_BITS];
  }

  /**
   * Notes an access, and reports a race with an earlier one.
   *
   * @return whether it is atomic, and what it leaves in memory depends on the order of atomics
   */
  boolean note(WorkItem item, Instruction source, int offset, int size, Effect effect) {
    WorkGroup group = item.group();
    if (group.epoch() >> EPOCH_BITS != 0) {
      return false;
    }
    long stamp =
        (group.index() + 1) << GROUP_SHIFT | group.epoch() << ITEM_BITS | item.localIndex();
    if (effect == Effect.READ
        && memory.kind() == Memory.Kind.LOCAL
        && addsNothing(offset, size, stamp)) {
      return false;
    }
    boolean orderMatters = false;
    int at = offset;
    while (at < offset + size) {
      Page page = pages[at >> PAGE_BITS];
      int end = Math.min(offset + size, (at | (1 << PAGE_BITS) - 1) + 1);
      if (memory.kind() == Memory.Kind.LOCAL) {
        orderMatters |= note(page, item, source, at, end, stamp, effect);
      } else {
        synchronized (page) {
          orderMatters |= note(page, item, source, at, end, stamp, effect);
        }
      }
      at = end;
    }
    return orderMatters;
  }

  /**
   * Whether two work-items have read this word since the last barrier and none has written it,
   * which is how most of local memory is read. Any write that races with this read races with one
   * of theirs.
   */
  private boolean addsNothing(int offset, int size, long stamp) {
    Page page = pages[offset >> PAGE_BITS];
    int cell = (offset & (1 << PAGE_BITS) - 1) >> 2;
    return size == 4
        && offset % 4 == 0
        && page.cellShift == 2
        && (page.stamp(READS + 1, cell) ^ stamp) >> ITEM_BITS == 0
        && (page.stamp(WRITES, cell) ^ stamp) >> ITEM_BITS != 0;
  }

  private boolean note(
      Page page, WorkItem item, Instruction source, int from, int to, long stamp, Effect effect) {
    if (((from | to) & 3) != 0 && page.cellShift != 0) {
      page.splitIntoBytes();
    }
    boolean orderMatters = false;
    int own = effect == Effect.READ ? READS : WRITES;
    int conflicting = effect == Effect.READ ? READS : READS + 2;
    for (int at = from; at < to; at += 1 << page.cellShift) {
      int cell = (at & (1 << PAGE_BITS) - 1) >> page.cellShift;
      for (int plane = 0; plane < conflicting; plane++) {
        long earlier = page.stamp(plane, cell);
        if (areConcurrent(earlier, stamp)) {
          orderMatters |=
              conflict(item, source, effect, at, earlier, page.sources[plane][cell], plane < READS);
        }
      }
      long last = page.stamp(own, cell);
      // One from another work-group stays concurrent for good, so it is the better one to keep.
      if (areConcurrent(last, stamp)
          && (inOtherGroup(last, stamp) || !inOtherGroup(page.stamp(own + 1, cell), stamp))) {
        page.put(own + 1, cell, last, page.sources[own][cell]);
      }
      page.put(own, cell, stamp, source);
    }
    return orderMatters;
  }

  private boolean conflict(
      WorkItem item,
      Instruction source,
      Effect effect,
      int offset,
      long stamp,
      Instruction other,
      boolean otherWrote) {
    if (isAtomic(source) && isAtomic(other)) {
      item.dispatch().noteContention(source, other);
      if (item.dispatch().translation().isObserved(source)) {
        item.group().noteSynchronization();
      }
      return otherWrote && !AtomicStep.commute(source.operation(), other.operation());
    }
    if (effect == Effect.REWRITE && otherWrote && !isAtomic(other)) {
      return false;
    }
    if (item.group().mayHaveSynchronized()) {
      // Atomics may order the two, as in a lock. Then this is one of several right executions.
      item.dispatch().leaveOpen(Latitude.ATOMIC_ORDER, source);
      return false;
    }
    item.report(
        KernelFault.Kind.DATA_RACE,
        source,
        "data race: this %s of %s at offset %s is not ordered with the %s by work-item %s at "
            .formatted(
                effect == Effect.READ ? "read" : "write",
                memory.name(),
                offset,
                otherWrote ? "write" : "read",
                item.dispatch()
                    .globalId((stamp >> GROUP_SHIFT) - 1, (int) (stamp & Bits.mask(ITEM_BITS)))),
        Dispatch.place(other));
    return false;
  }

  private static boolean areConcurrent(long earlier, long now) {
    return inOtherGroup(earlier, now) || (earlier != now && (earlier ^ now) >> ITEM_BITS == 0);
  }

  private static boolean inOtherGroup(long earlier, long now) {
    return earlier != 0 && (earlier ^ now) >> GROUP_SHIFT != 0;
  }

  private static boolean isAtomic(Instruction instruction) {
    return switch (instruction.operation()) {
      case Load load -> load.access().isAtomic();
      case Store store -> store.access().isAtomic();
      case AtomicRmw _, CompareExchange _ -> true;
      default -> false;
    };
  }
}
