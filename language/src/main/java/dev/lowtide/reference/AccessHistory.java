package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Store;
import java.util.Arrays;

/**
 * Finds data races on one object. Two accesses are concurrent if they come from different
 * work-groups, or from different work-items with no barrier between them that orders this kind of
 * memory. For each cell it is enough to remember the last read and write, and for each an earlier
 * one that is concurrent with it.
 */
final class AccessHistory {
  private static final int PAGE_BITS = 12;
  private static final int ITEM_BITS = 11;
  private static final int EPOCH_BITS = 24;
  private static final int GROUP_SHIFT = ITEM_BITS + EPOCH_BITS;

  /** The work-item that an asynchronous copy counts as. */
  static final int COPIER = (1 << ITEM_BITS) - 1;

  /** The planes of a page. Each is followed by the plane of the earlier, concurrent accesses. */
  private static final int WRITES = 0;

  private static final int READS = 2;

  /** Added for an atomic access, so that it never hides a plain one from other atomics. */
  private static final int ATOMIC = 4;

  private static final int PLANES = 8;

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
    private int planesInUse = ATOMIC;
    private final long[][] stamps = new long[PLANES][];
    private final Instruction[][] sources = new Instruction[PLANES][];

    /** As {@link AtomicChains} counts. A plane is null while all its times are 0. */
    private final int[][] times = new int[PLANES][];

    Page(int size) {
      this.size = size;
    }

    long stamp(int plane, int cell) {
      return stamps[plane] == null ? 0 : stamps[plane][cell];
    }

    int time(int plane, int cell) {
      return times[plane] == null ? 0 : times[plane][cell];
    }

    void put(int plane, int cell, long stamp, Instruction source, int time) {
      if (stamps[plane] == null) {
        stamps[plane] = new long[((size + 3) & -4) >> cellShift];
        sources[plane] = new Instruction[stamps[plane].length];
      }
      stamps[plane][cell] = stamp;
      sources[plane][cell] = source;
      if (time != 0 && times[plane] == null) {
        times[plane] = new int[stamps[plane].length];
      }
      if (times[plane] != null) {
        times[plane][cell] = time;
      }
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
        int[] oldTimes = times[plane];
        if (oldTimes != null) {
          times[plane] = new int[4 * oldTimes.length];
          Arrays.setAll(times[plane], cell -> oldTimes[cell / 4]);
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
    return groups < 1L << (63 - GROUP_SHIFT) && groupSize <= COPIER;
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
    long stamp = stamp(item.group(), item.group().epoch(memory), item.localIndex());
    if (effect == Effect.READ
        && memory.kind() == Memory.Kind.LOCAL
        && !isAtomic(source)
        && addsNothing(offset, size, stamp)) {
      return false;
    }
    return note(item, source, offset, size, effect, stamp, stamp);
  }

  /**
   * Reports a race of an asynchronous copy with an earlier access. One that is done is noted in the
   * epoch 0, so that it is concurrent only with other work-groups.
   */
  void noteCopy(
      WorkItem item, Instruction source, int offset, int size, Effect effect, boolean isDone) {
    WorkGroup group = item.group();
    long stamp = stamp(group, group.epoch(memory), COPIER);
    note(item, source, offset, size, effect, stamp, isDone ? stamp(group, 0, COPIER) : 0);
  }

  private static long stamp(WorkGroup group, long epoch, int item) {
    return (group.index() + 1) << GROUP_SHIFT | epoch << ITEM_BITS | item;
  }

  /** Compares {@code stamp} with the earlier ones, and leaves {@code kept} unless that is 0. */
  private boolean note(
      WorkItem item,
      Instruction source,
      int offset,
      int size,
      Effect effect,
      long stamp,
      long kept) {
    if (item.group().epoch(memory) >> EPOCH_BITS != 0) {
      return false;
    }
    boolean orderMatters = false;
    int at = offset;
    while (at < offset + size) {
      Page page = pages[at >> PAGE_BITS];
      int end = Math.min(offset + size, (at | (1 << PAGE_BITS) - 1) + 1);
      if (memory.kind() == Memory.Kind.LOCAL) {
        orderMatters |= noteInPage(item, source, at, end, effect, stamp, kept);
      } else {
        synchronized (page) {
          orderMatters |= noteInPage(item, source, at, end, effect, stamp, kept);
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
        && page.planesInUse == ATOMIC
        && (page.stamp(READS + 1, cell) ^ stamp) >> ITEM_BITS == 0
        && (page.stamp(WRITES, cell) ^ stamp) >> ITEM_BITS != 0;
  }

  private boolean noteInPage(
      WorkItem item, Instruction source, int from, int to, Effect effect, long stamp, long kept) {
    Page page = pages[from >> PAGE_BITS];
    if (((from | to) & 3) != 0 && page.cellShift != 0) {
      page.splitIntoBytes();
    }
    AtomicChains chains = item.dispatch().chains();
    boolean orderMatters = false;
    int own = effect == Effect.READ ? READS : WRITES;
    if (isAtomic(source)) {
      own += ATOMIC;
      page.planesInUse = PLANES;
    }
    // A read does not conflict with the planes of reads.
    int harmless = effect == Effect.READ ? READS : 0;
    for (int at = from; at < to; at += 1 << page.cellShift) {
      int cell = (at & (1 << PAGE_BITS) - 1) >> page.cellShift;
      for (int plane = 0; plane < page.planesInUse; plane++) {
        if ((plane & harmless) == 0 && areConcurrent(page.stamp(plane, cell), stamp)) {
          orderMatters |= conflict(item, source, effect, at, plane, cell);
        }
      }
      if (kept == 0) {
        continue;
      }
      long last = page.stamp(own, cell);
      // One from another work-group stays concurrent for good, so it is the better one to keep.
      if (areConcurrent(last, stamp)
          && (inOtherGroup(last, stamp) || !inOtherGroup(page.stamp(own + 1, cell), stamp))) {
        page.put(own + 1, cell, last, page.sources[own][cell], page.time(own, cell));
      }
      page.put(own, cell, kept, source, chains == null ? 0 : chains.now());
    }
    return orderMatters;
  }

  /** Judges an access that is concurrent with the one in a cell, of which at least one writes. */
  private boolean conflict(
      WorkItem item, Instruction source, Effect effect, int offset, int plane, int cell) {
    Page page = pages[offset >> PAGE_BITS];
    Instruction other = page.sources[plane][cell];
    boolean otherWrote = (plane & READS) == 0;
    Dispatch dispatch = item.dispatch();
    if (isAtomic(source) && isAtomic(other)) {
      dispatch.noteContention(source, other);
      if (dispatch.translation().isObserved(source)) {
        item.group().noteSynchronization();
      }
      // In another order, a compare-and-exchange that failed might have written.
      return !(other.operation() instanceof Load)
          && !AtomicStep.commute(source.operation(), other.operation());
    }
    if (effect == Effect.REWRITE && otherWrote && !isAtomic(other)) {
      return false;
    }
    long group = (page.stamp(plane, cell) >> GROUP_SHIFT) - 1;
    int author = (int) (page.stamp(plane, cell) & COPIER);
    AtomicChains chains = dispatch.chains();
    if (chains == null
        ? item.group().mayHaveSynchronized()
        : chains.order(item, source, memory, group, author, page.time(plane, cell))) {
      dispatch.relyOnAtomics(source);
    } else if (dispatch.races() != Races.RULED_OUT) {
      item.report(
          KernelFault.Kind.DATA_RACE,
          source,
          "data race: this %s of %s at offset %s is not ordered with the %s by %s at "
              .formatted(
                  describe(source, effect != Effect.READ),
                  memory.name(),
                  offset,
                  describe(other, otherWrote),
                  author == COPIER
                      ? "the group of work-item " + dispatch.globalId(group, 0)
                      : "work-item " + dispatch.globalId(group, author)),
          Dispatch.place(other),
          group == item.group().index() ? "" : ", in another work-group");
    }
    return false;
  }

  private static String describe(Instruction access, boolean writes) {
    boolean isCopy = access.operation() instanceof Call call && !call.callee().isIntrinsic();
    return (isCopy ? "asynchronous " : isAtomic(access) ? "atomic " : "")
        + (writes ? "write" : "read");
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
