package dev.lowtide.launch;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lends a device's memory to an executor that needs arrays: a copy goes in, and comes back. */
public record OnHeap(KernelExecutor executor) implements KernelExecutor {
  /** Segments that start at one place are equal, so the size tells them apart. */
  private record Part(MemorySegment memory, long size) {
    byte[] copy() {
      return memory.toArray(ValueLayout.JAVA_BYTE);
    }
  }

  @Override
  public RunStatistics run(Grid grid, List<Argument> arguments, RunOptions options) {
    Map<Part, byte[]> copies = new HashMap<>();
    List<Argument> copied =
        arguments.stream()
            .map(
                argument ->
                    argument instanceof Argument.Resident(MemorySegment memory)
                        ? new Argument.Buffer(
                            copies.computeIfAbsent(new Part(memory, memory.byteSize()), Part::copy))
                        : argument)
            .toList();
    try {
      return executor.run(grid, copied, options);
    } finally {
      // Parts may overlap, so one gives back only the bytes that were changed through it.
      Map<Part, byte[]> before = new HashMap<>();
      copies.keySet().forEach(part -> before.put(part, part.copy()));
      before.forEach(
          (part, old) -> writeChanges(old, requireNonNull(copies.get(part)), part.memory()));
    }
  }

  private static void writeChanges(byte[] old, byte[] now, MemorySegment target) {
    for (int i = 0; i < now.length; i++) {
      if (now[i] != old[i]) {
        target.set(ValueLayout.JAVA_BYTE, i, now[i]);
      }
    }
  }
}
