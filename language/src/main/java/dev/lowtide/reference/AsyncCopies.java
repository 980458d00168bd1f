package dev.lowtide.reference;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The asynchronous copies of one work-group. Every work-item must start the same ones, in the same
 * order. A copy may take place at any time until it is waited for; here it does at that wait.
 */
final class AsyncCopies {
  private record Started(AsyncCopy copy, long event, GlobalId starter) {}

  /** The copies since the group last met, and how many of them each work-item has started. */
  private final List<Started> recent = new ArrayList<>();

  private final int[] counts;
  private final List<Started> pending = new ArrayList<>();
  private long lastEvent;

  AsyncCopies(int groupSize) {
    counts = new int[groupSize];
  }

  void startGroup() {
    recent.clear();
    pending.clear();
    Arrays.fill(counts, 0);
    lastEvent = 0;
  }

  /** Notes that a work-item has reached a copy, and gives the copy's event. */
  long start(WorkItem item, AsyncCopy copy) {
    int position = counts[item.localIndex()]++;
    if (position == recent.size()) {
      recent.add(begin(item, copy));
    }
    Started first = recent.get(position);
    if (!first.copy().equals(copy)) {
      item.report(
          KernelFault.Kind.DIVERGENT_BARRIER,
          copy.source(),
          "divergent asynchronous copy: work-item " + first.starter(),
          first.copy().source().equals(copy.source())
              ? " gives it other arguments at "
              : " starts another one instead, at ",
          Dispatch.place(first.copy().source()));
    }
    return first.event();
  }

  private Started begin(WorkItem item, AsyncCopy copy) {
    if (copy.given() != 0) {
      requirePending(item, copy.source(), copy.given());
    }
    item.spend(pending.size(), copy.source());
    if (counts.length == 1) {
      // With no other work-item to wait for, program order is enough.
      requireNoRace(item);
      item.group().fence(true, true);
    }
    Memory target = copy.to().memory();
    if (target.kind() == Memory.Kind.LOCAL) {
      // Reading it too early is a race, which says more than that it is uninitialized.
      target.setDoubt(copy.to().offset(), copy.count() * copy.size(), null);
    }
    var started =
        new Started(copy, copy.given() != 0 ? copy.given() : ++lastEvent, item.globalId());
    pending.add(started);
    return started;
  }

  private void requirePending(WorkItem item, Instruction source, long event) {
    if (pending.stream().noneMatch(started -> started.event() == event)) {
      item.undefined(
          source,
          event > 0 && event <= lastEvent
              ? "invalid event: its copy has been waited for already"
              : "invalid event: no asynchronous copy returned it");
    }
  }

  /** When the group meets or ends, all of it must have started the same copies. */
  void requireAllStarted(WorkItem item) {
    if (recent.isEmpty()) {
      return;
    }
    for (int index = 0; index < counts.length; index++) {
      if (counts[index] < recent.size()) {
        Started missed = recent.get(counts[index]);
        throw item.faultOf(
            missed.starter(),
            KernelFault.Kind.DIVERGENT_BARRIER,
            missed.copy().source(),
            "divergent asynchronous copy: work-item ",
            item.dispatch().globalId(item.group().index(), index),
            " does not reach it");
      }
    }
    for (int later = pending.size() - recent.size(); later < pending.size(); later++) {
      for (Started earlier : pending.subList(0, later)) {
        requireApart(item, earlier.copy(), pending.get(later).copy());
      }
    }
    recent.clear();
    Arrays.fill(counts, 0);
  }

  private static void requireApart(WorkItem item, AsyncCopy earlier, AsyncCopy later) {
    later
        .clashWith(earlier)
        .ifPresent(
            memory ->
                item.report(
                    KernelFault.Kind.DATA_RACE,
                    later.source(),
                    "data race: this asynchronous copy overlaps in " + memory.name(),
                    " with one that has not been waited for, at ",
                    Dispatch.place(earlier.source())));
  }

  /** A copy that is under way overlaps all that the group has done since its last barrier. */
  void requireNoRace(WorkItem item) {
    pending.forEach(started -> started.copy().requireNoRace(item));
  }

  /** Completes the copies that have one of these events. */
  void finish(WorkItem item, Instruction wait, long[] events) {
    for (long event : events) {
      requirePending(item, wait, event);
    }
    List<Started> due =
        pending.stream()
            .filter(started -> Arrays.stream(events).anyMatch(event -> event == started.event()))
            .toList();
    pending.removeAll(due);
    due.forEach(started -> started.copy().perform(item));
  }

  void requireNonePending(WorkItem item) {
    if (!pending.isEmpty()) {
      throw item.faultOf(
          pending.getFirst().starter(),
          KernelFault.Kind.UNDEFINED_BEHAVIOUR,
          pending.getFirst().copy().source(),
          "the kernel ends without waiting for this asynchronous copy");
    }
  }
}
