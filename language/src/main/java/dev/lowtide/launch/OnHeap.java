package dev.lowtide.launch;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lends a device's memory to an executor that needs arrays: a copy goes in, and comes back. */
public record OnHeap(KernelExecutor executor) implements KernelExecutor {
  @Override
  public RunStatistics run(Grid grid, List<Argument> arguments, RunOptions options) {
    Map<MemorySegment, byte[]> copies = new HashMap<>();
    List<Argument> copied =
        arguments.stream()
            .map(
                argument ->
                    argument instanceof Argument.Resident(MemorySegment memory)
                        ? new Argument.Buffer(
                            copies.computeIfAbsent(
                                memory, _ -> memory.toArray(ValueLayout.JAVA_BYTE)))
                        : argument)
            .toList();
    try {
      return executor.run(grid, copied, options);
    } finally {
      copies.forEach((memory, bytes) -> memory.copyFrom(MemorySegment.ofArray(bytes)));
    }
  }
}
