package dev.lowtide.reference;

import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.Instruction;
import java.util.Arrays;
import java.util.List;

/** What happens once all work-items of a group wait at the same instruction. */
interface Meeting {
  /** The barrier of IR, which orders all memory. */
  Meeting FULL_BARRIER = waiting -> waiting.getFirst().group().fence(true, true);

  void hold(List<WorkItem> waiting);

  /** OpenCL's {@code barrier}, which orders the memory that its flags name. */
  record Barrier(Instruction source, int flags) implements Meeting {
    private static final int CLK_LOCAL_MEM_FENCE = 1;
    private static final int CLK_GLOBAL_MEM_FENCE = 2;

    @Override
    public void hold(List<WorkItem> waiting) {
      WorkItem first = waiting.getFirst();
      long named = first.bits(flags);
      for (WorkItem item : waiting) {
        if (item.steering(flags, source, "the barrier") != named) {
          item.report(
              KernelFault.Kind.DIVERGENT_BARRIER,
              source,
              "divergent barrier: work-item " + first.globalId() + " gives it other flags");
        }
      }
      first.group().copies().requireNoRace(first);
      first.group().fence((named & CLK_LOCAL_MEM_FENCE) != 0, (named & CLK_GLOBAL_MEM_FENCE) != 0);
    }
  }

  /**
   * OpenCL's {@code wait_group_events}. It orders local memory as a barrier does, since that is how
   * it is implemented, and how kernels with two alternating buffers use it.
   *
   * @param list the place of the events, each of {@code eventBytes}
   */
  record WaitForCopies(int count, Place list, int eventBytes) implements Meeting {
    @Override
    public void hold(List<WorkItem> waiting) {
      WorkItem first = waiting.getFirst();
      long[] events = eventsOf(first);
      for (WorkItem item : waiting) {
        if (!Arrays.equals(eventsOf(item), events)) {
          item.report(
              KernelFault.Kind.DIVERGENT_BARRIER,
              list.source(),
              "divergent wait: work-item " + first.globalId() + " waits for other events");
        }
      }
      first.group().copies().requireNoRace(first);
      first.group().copies().finish(first, list.source(), events);
      first.group().fence(true, false);
    }

    private long[] eventsOf(WorkItem item) {
      int length = (int) item.steering(count, list.source(), "the number of events");
      Memory memory = length == 0 ? null : list.find(item, (long) length * eventBytes, false);
      if (memory == null) {
        return new long[0];
      }
      long[] events = new long[length];
      for (int i = 0; i < length; i++) {
        int offset = list.offset(item, memory) + i * eventBytes;
        Doubt doubt = memory.doubt(offset, eventBytes, list.source());
        if (doubt != null) {
          item.requireDefined(doubt, list.source(), "invalid event: the wait");
        }
        events[i] = memory.read(offset, eventBytes);
      }
      return events;
    }
  }
}
