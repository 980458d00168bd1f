package dev.lowtide.dag.evaluate;

import dev.lowtide.base.KernelFault;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.launch.Size3;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Runs a kernel by executing the nodes of a snapshot of its DAG. */
public final class DagExecutor implements KernelExecutor {
  private final Graph graph;
  private final KernelRoot kernel;

  /** Takes the snapshot now, so the graph may go on changing. {@code seed} decides the junk. */
  public DagExecutor(Graph graph, long seed) {
    this(Snapshot.of(graph, seed));
  }

  public DagExecutor(Snapshot snapshot) {
    graph = snapshot.graph();
    kernel = new KernelRoot(snapshot);
    // This walks the whole tree, for which the stacks of the workers may be too short.
    kernel.getCallTarget();
  }

  /**
   * Runs one work-item as if it were the first, until it ends or faults, for what probes report.
   *
   * @return how many nodes ran
   */
  public long runItem(Grid grid, List<Argument> arguments, long maxSteps, Size3 group, Size3 item) {
    var runner =
        new GroupRunner(
            kernel,
            grid,
            new LaunchMemory(graph, grid, arguments),
            new RunOptions(1, maxSteps, true),
            new HashSet<>(),
            Thread.currentThread());
    try {
      runner.runItem(position(group, grid.groups()), (int) position(item, grid.local()));
    } catch (KernelFault e) {
      // What was reported before the fault is all that there is to see.
    }
    return runner.totalSteps();
  }

  private static long position(Size3 id, Size3 size) {
    return id.x() + size.x() * (id.y() + (long) size.y() * id.z());
  }

  @Override
  public RunStatistics run(Grid grid, List<Argument> arguments, RunOptions options) {
    LaunchMemory memory = new LaunchMemory(graph, grid, arguments);
    Set<String> warnings = ConcurrentHashMap.newKeySet();
    long groups = grid.groups().product();
    AtomicLong nextGroup = new AtomicLong();
    NavigableMap<Long, KernelFault> faults = new ConcurrentSkipListMap<>();
    Thread caller = Thread.currentThread();
    long start = System.nanoTime();
    long steps =
        IntStream.range(0, (int) Math.min(options.threads(), groups))
            .parallel()
            .mapToLong(
                _ -> {
                  GroupRunner runner =
                      new GroupRunner(kernel, grid, memory, options, warnings, caller);
                  for (long group = nextGroup.getAndIncrement();
                      group < groups;
                      group = nextGroup.getAndIncrement()) {
                    try {
                      runner.run(group);
                    } catch (KernelFault fault) {
                      faults.put(group, fault);
                      nextGroup.set(groups);
                    }
                  }
                  return runner.totalSteps();
                })
            .sum();
    // Groups start in order, so the first fault is the same for any number of threads.
    if (!faults.isEmpty()) {
      throw faults.firstEntry().getValue();
    }
    return new RunStatistics((System.nanoTime() - start) / 1e9, steps, List.copyOf(warnings));
  }
}
