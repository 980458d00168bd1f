package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.ir.WorkItemIntrinsic;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.Size3;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * Runs work-groups on one thread, one after another. Each work-item runs up to its next barrier in
 * turn, so only those that wait need a register file of their own.
 */
final class WorkGroup {
  private static final int LOCAL_ID = Registers.of(WorkItemIntrinsic.Kind.LOCAL_ID, 0);
  private static final int GROUP_ID = Registers.of(WorkItemIntrinsic.Kind.GROUP_ID, 0);

  private final Dispatch dispatch;
  private final LaunchMemory memory;
  private final Deque<WorkItem> idle = new ArrayDeque<>();
  private final Size3[] localIds;
  private long index;
  private final BitSet returned = new BitSet();
  private final AsyncCopies copies;
  private long meetings;
  private long localEpoch;
  private long globalEpoch;
  private boolean synchronizedByAtomics;
  private long instructions;
  private long longestItem;

  WorkGroup(Dispatch dispatch, Map<Object, Memory> shared) {
    this.dispatch = dispatch;
    this.memory = new LaunchMemory(dispatch, shared);
    Size3 local = dispatch.grid().local();
    this.localIds = new Size3[Math.toIntExact(local.product())];
    Arrays.setAll(localIds, i -> Dispatch.coordinates(i, local));
    this.copies = new AsyncCopies(localIds.length);
  }

  Dispatch dispatch() {
    return dispatch;
  }

  Attachments attachments() {
    return memory.attachments();
  }

  List<Memory> objects() {
    return memory.objects();
  }

  /** The number of the current work-group, counting x fastest. */
  long index() {
    return index;
  }

  /** Counts, from 1, the barriers so far that have ordered the accesses to an object. */
  long epoch(Memory object) {
    return object.kind() == Memory.Kind.LOCAL ? localEpoch : globalEpoch;
  }

  /** Orders what the group has done to some kinds of memory before all that it will do. */
  void fence(boolean local, boolean global) {
    localEpoch += local ? 1 : 0;
    globalEpoch += global ? 1 : 0;
    AtomicChains chains = dispatch.chains();
    if (chains != null) {
      chains.noteBarrier(index, local, global);
    }
  }

  /** The work-items of a shader that have returned a value so far. */
  BitSet returned() {
    return returned;
  }

  AsyncCopies copies() {
    return copies;
  }

  /** The most instructions that one work-item has run. */
  long longestItem() {
    return longestItem;
  }

  long instructions() {
    return instructions;
  }

  /** Notes that a work-item has seen what another one did atomically. */
  void noteSynchronization() {
    synchronizedByAtomics = true;
  }

  boolean mayHaveSynchronized() {
    return synchronizedByAtomics;
  }

  /** A register file that holds the constants, the arguments and the sizes of the launch. */
  WorkItem newWorkItem() {
    TranslatedKernel translation = dispatch.translation();
    dispatch.reserve(
        12L * translation.registers().count(), translation.kernel().function().location());
    WorkItem item = translation.registers().newWorkItem(this);
    Grid grid = dispatch.grid();
    setAll(item, Registers.of(WorkItemIntrinsic.Kind.LOCAL_SIZE, 0), grid.local());
    setAll(item, Registers.of(WorkItemIntrinsic.Kind.GLOBAL_SIZE, 0), grid.global());
    setAll(item, Registers.of(WorkItemIntrinsic.Kind.GROUP_COUNT, 0), grid.groups());
    memory.bind(item);
    for (Step step : translation.setup()) {
      step.run(item);
    }
    return item;
  }

  void run(long groupIndex) {
    index = groupIndex;
    meetings = 0;
    returned.clear();
    localEpoch = 1;
    globalEpoch = 1;
    copies.startGroup();
    AtomicChains chains = dispatch.chains();
    if (chains != null) {
      chains.startGroup();
    }
    synchronizedByAtomics = false;
    clearLocalMemory();
    Size3 groupId = Dispatch.coordinates(groupIndex, dispatch.grid().groups());
    List<WorkItem> waiting = new ArrayList<>();
    int ended = -1;
    for (int turn = 0; turn < localIds.length; turn++) {
      int i = (int) dispatch.inTurn(turn, localIds.length);
      WorkItem item = idle.isEmpty() ? newWorkItem() : idle.pop();
      setAll(item, LOCAL_ID, localIds[i]);
      setAll(item, GROUP_ID, groupId);
      item.start(i, dispatch.translation().kernel().entry());
      ended = park(item, waiting) ? ended : i;
    }
    Lockstep lockstep = dispatch.translation().lockstep();
    while (!waiting.isEmpty()) {
      List<WorkItem> resumed = lockstep == null ? List.of() : lockstep.holdNext(waiting);
      if (resumed.isEmpty()) {
        meetAtBarrier(waiting, ended);
        resumed = waiting;
        waiting = new ArrayList<>(resumed.size());
      } else {
        waiting.removeAll(new HashSet<>(resumed));
      }
      for (WorkItem item : resumed) {
        item.resume();
        ended = park(item, waiting) ? ended : item.localIndex();
      }
    }
    copies.requireAllStarted(idle.getFirst());
    copies.requireNonePending(idle.getFirst());
  }

  private void meetAtBarrier(List<WorkItem> waiting, int ended) {
    requireConvergence(waiting, ended);
    meetings++;
    requireProgress(waiting);
    copies.requireAllStarted(waiting.getFirst());
    requireNonNull(waiting.getFirst().barrier()).meeting().hold(waiting);
  }

  /** Puts a work-item that has stopped where it belongs, and tells whether it waits. */
  private boolean park(WorkItem item, List<WorkItem> waiting) {
    if (item.barrier() != null) {
      return waiting.add(item);
    }
    instructions += item.steps();
    longestItem = Math.max(longestItem, item.steps());
    idle.push(item);
    return false;
  }

  /**
   * Work-items take turns, so an endless loop with a barrier would reach their own limit very late.
   */
  private void requireProgress(List<WorkItem> waiting) {
    long limit = dispatch.options().maxSteps();
    if (meetings * waiting.size() > limit) {
      throw waiting
          .getFirst()
          .fault(
              KernelFault.Kind.STEP_LIMIT,
              requireNonNull(waiting.getFirst().barrier()).source(),
              "still running after its work-group has waited at barriers more often than the step limit of "
                  + limit);
    }
  }

  private void requireConvergence(List<WorkItem> waiting, int ended) {
    WorkItem first = waiting.getFirst();
    if (ended >= 0) {
      reportDivergence(first, ended, Message.of("ends without reaching this barrier"));
    }
    for (WorkItem other : waiting) {
      if (!other.waitsWith(first)) {
        Message place = Dispatch.place(requireNonNull(other.barrier()).source());
        reportDivergence(
            first,
            other.localIndex(),
            Message.of("waits at another barrier, or in another call, at ", place));
      }
    }
  }

  private void reportDivergence(WorkItem waiter, int other, Message what) {
    waiter.report(
        KernelFault.Kind.DIVERGENT_BARRIER,
        requireNonNull(waiter.barrier()).source(),
        "divergent barrier: work-item " + dispatch.globalId(index, other) + " ",
        what);
  }

  private void clearLocalMemory() {
    for (Memory object : memory.objects()) {
      if (object.kind() == Memory.Kind.LOCAL) {
        object.forget();
        if (dispatch.races() == Races.IN_LOCAL_MEMORY) {
          object.setDoubt(0, object.bytes().length, null);
        }
        if (dispatch.findsRaces()) {
          object.startHistory();
        }
      }
    }
  }

  private static void setAll(WorkItem item, int firstSlot, Size3 values) {
    for (int i = 0; i < 3; i++) {
      item.set(firstSlot + i, Integer.toUnsignedLong(values.get(i)));
    }
  }
}
