package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.LaunchResult;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.tier.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Spreads the work-groups of one launch over threads, the caller's among them. */
public final class Launch {
  private static final int MAX_GROUP_SIZE = 1024;
  private static final int MAX_WARNINGS = 20;

  /**
   * Threads take groups in batches, and about this many batches each, so that they finish together.
   */
  private static final int BATCHES_PER_THREAD = 64;

  /** Held apart, so that a launch on one thread does not load it. */
  private static final class Helpers {
    static final ExecutorService POOL =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("lowtide-emulator-", 1).factory());
  }

  private record Warning(long group, String message) {}

  final String kernel;
  final LaunchGrid grid;
  final LaunchOptions options;
  final Job job;
  final LocalIds ids;

  private final Thread caller = Thread.currentThread();
  private final AtomicLong nextGroup = new AtomicLong();
  private final Map<String, Warning> warnings = new ConcurrentSkipListMap<>();

  /**
   * Groups from this one on are given up. Those below a failed one go on, so that the first fault
   * is the one reported.
   */
  private volatile long endGroup;

  private @Nullable Throwable failure;

  private Launch(String kernel, LaunchGrid grid, LaunchOptions options, Job job) {
    this.kernel = kernel;
    this.grid = grid;
    this.options = options;
    this.job = job;
    ids = new LocalIds(grid.local());
    endGroup = grid.groups().product();
  }

  /** Runs a kernel. {@code tier} applies unless the options ask for a trace or a profile. */
  public static LaunchResult run(
      KernelSet program,
      String kernel,
      LaunchGrid grid,
      List<KernelArgument> arguments,
      LaunchOptions options,
      Tier tier) {
    if (!program.kernelNames().contains(kernel)) {
      throw new BadObjectException(
          "the object has no kernel named " + kernel + "; it has " + program.kernelNames());
    }
    check(grid);
    boolean observed = options.profile() || options.trace() != null || options.driver() != null;
    return new Launch(
            kernel,
            grid,
            options,
            program.prepare(kernel, grid, arguments, observed ? Tier.OBSERVED : tier))
        .run();
  }

  private static void check(LaunchGrid grid) {
    for (int dimension = 0; dimension < 3; dimension++) {
      int local = grid.local().get(dimension);
      int global = grid.global().get(dimension);
      if (local < 1 || global < 0 || global % local != 0) {
        throw new BadObjectException(
            "the local size " + local + " does not divide the global size " + global);
      }
      if (local > MAX_GROUP_SIZE || grid.local().product() > MAX_GROUP_SIZE) {
        throw new BadObjectException(
            "a work-group may have at most " + MAX_GROUP_SIZE + " work-items");
      }
    }
  }

  private LaunchResult run() {
    long start = System.nanoTime();
    job.entry().expect(endGroup * ids.waves());
    int threads = (int) Math.max(1, Math.min(options.threads(), endGroup));
    long batch = Math.max(1, endGroup / threads / BATCHES_PER_THREAD);
    List<Future<Worker>> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      helpers.add(Helpers.POOL.submit(() -> work(batch)));
    }
    List<Worker> workers = new ArrayList<>(List.of(work(batch)));
    for (Future<Worker> helper : helpers) {
      workers.add(await(helper));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    long instructions = 0;
    for (Worker worker : workers) {
      instructions += worker.instructions();
    }
    return new LaunchResult(
        seconds,
        instructions,
        warnings.isEmpty()
            ? List.of()
            : warnings.values().stream().limit(MAX_WARNINGS).map(Warning::message).toList(),
        job.hazards().isEmpty()
            ? List.of()
            : job.hazards().stream()
                .limit(MAX_WARNINGS)
                .map(rule -> "kernel " + kernel + ": " + rule)
                .toList(),
        options.profile()
            ? Observer.profile(workers.stream().map(Worker::observer).toList())
            : null);
  }

  private Worker work(long batch) {
    Worker worker = new Worker(this);
    for (long first = nextGroup.getAndAdd(batch);
        first < endGroup;
        first = nextGroup.getAndAdd(batch)) {
      try {
        worker.run(first, Math.min(first + batch, endGroup));
      } catch (RuntimeException | Error e) {
        fail(worker.group(), e);
      }
    }
    return worker;
  }

  /** No helper may outlive the launch, since it writes to the caller's buffers. */
  private Worker await(Future<Worker> helper) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return helper.get();
        } catch (InterruptedException e) {
          interrupted = true;
          failInterrupted();
        } catch (ExecutionException e) {
          throw new IllegalStateException("a thread of the emulator died", e.getCause());
        }
      }
    } finally {
      if (interrupted) {
        caller.interrupt();
      }
    }
  }

  private synchronized void fail(long group, Throwable cause) {
    if (group < endGroup) {
      failure = cause;
      endGroup = group;
    }
  }

  private void failInterrupted() {
    fail(-1, new GpuFault(GpuFault.Kind.INTERRUPTED, "kernel " + kernel + " was interrupted"));
  }

  /** Whether a group should go on. */
  boolean wants(long group) {
    if (caller.isInterrupted()) {
      failInterrupted();
    }
    return group < endGroup;
  }

  /** Keeps one warning for each instruction: that of the first group. */
  void warn(Site site, long group, String message) {
    warnings.merge(
        site.describe(),
        new Warning(group, message),
        (old, added) -> old.group <= added.group ? old : added);
  }
}
